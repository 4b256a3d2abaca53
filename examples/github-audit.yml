# Save as .github/workflows/audit.yml. It fails on a finding that audit.json lacks and that the policy in
# scw-inventory.yml does not accept. It also fails when a rule could not be checked.
# Make and commit the baseline first: scw-inventory --audit --format json > audit.json
# It needs the secret SCW_SECRET_KEY, and the variable SCW_INVENTORY_DEB: the URL where you keep the package.
name: Scaleway audit
"on":
  schedule:
    - cron: "23 6 * * *"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install scw-inventory
        env:
          PACKAGE: ${{ vars.SCW_INVENTORY_DEB }}
        run: |
          curl -fsSL "$PACKAGE" -o "$RUNNER_TEMP/scw-inventory.deb"
          sudo dpkg -i "$RUNNER_TEMP/scw-inventory.deb"
      - name: Audit the account
        env:
          SCW_SECRET_KEY: ${{ secrets.SCW_SECRET_KEY }}
        run: scw-inventory --audit --baseline audit.json --format markdown >> "$GITHUB_STEP_SUMMARY"

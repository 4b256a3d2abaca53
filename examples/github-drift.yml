# Save as .github/workflows/inventory-drift.yml. It fails when the fleet differs from inventory.json.
# It needs the secret SCW_SECRET_KEY, and the variable SCW_INVENTORY_DEB: the URL where you keep the package.
name: Inventory drift
"on":
  schedule:
    - cron: "17 6 * * *"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  drift:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install scw-inventory
        env:
          PACKAGE: ${{ vars.SCW_INVENTORY_DEB }}
        run: |
          curl -fsSL "$PACKAGE" -o "$RUNNER_TEMP/scw-inventory.deb"
          sudo dpkg -i "$RUNNER_TEMP/scw-inventory.deb"
      - name: Compare the fleet with the snapshot
        env:
          SCW_SECRET_KEY: ${{ secrets.SCW_SECRET_KEY }}
        run: scw-inventory --snapshot inventory.json --check --format markdown >> "$GITHUB_STEP_SUMMARY"

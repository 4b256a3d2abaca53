# Save as .github/workflows/inventory-drift.yml. It fails when the fleet differs from inventory.json,
# and then says who changed the machines. For that, the key needs AuditTrailReadOnly and IAMReadOnly.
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
        run: |
          status=0
          scw-inventory --snapshot inventory.json --check --format markdown >> "$GITHUB_STEP_SUMMARY" || status=$?
          if [ "$status" -eq 3 ]; then
            printf '\n### Who changed the machines in the last 7 days\n\n' >> "$GITHUB_STEP_SUMMARY"
            scw-inventory --history --since 7d --format markdown >> "$GITHUB_STEP_SUMMARY"
          fi
          exit "$status"

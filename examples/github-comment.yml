# Save as .github/workflows/inventory-comment.yml. When a pull request changes inventory.json, it says in a comment
# what that does to the fleet. It compares two files, so it needs no Scaleway key.
# It needs the variable SCW_INVENTORY_DEB: the URL where you keep the package.
name: Inventory changes
"on":
  pull_request:
    paths: [inventory.json]
permissions:
  contents: read
  pull-requests: write
jobs:
  comment:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2 # the merge commit, and the base branch as its first parent
      - name: Install scw-inventory
        env:
          PACKAGE: ${{ vars.SCW_INVENTORY_DEB }}
        run: |
          curl -fsSL "$PACKAGE" -o "$RUNNER_TEMP/scw-inventory.deb"
          sudo dpkg -i "$RUNNER_TEMP/scw-inventory.deb"
      - name: Compare the two snapshots
        run: |
          git show HEAD^:inventory.json > "$RUNNER_TEMP/base.json" ||
            echo '{"schema_version": 1, "hosts": []}' > "$RUNNER_TEMP/base.json"
          scw-inventory --diff "$RUNNER_TEMP/base.json" inventory.json --format markdown > "$RUNNER_TEMP/report.md" ||
            test $? -eq 3
      - name: Comment
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: gh pr comment "$NUMBER" --body-file "$RUNNER_TEMP/report.md" --edit-last --create-if-none

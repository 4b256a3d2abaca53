version: 2
project_name: scw-inventory

before:
  hooks:
    - go run ./tools/licenses
    - go build -o bin/ ./tools/packcollection

builds:
  - &build
    id: scw-inventory
    main: ./cmd/scw-inventory
    binary: scw-inventory
    env: [CGO_ENABLED=0]
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X scw-inventory/internal/version.stamped={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *build
    id: scw-day2
    main: ./cmd/scw-day2
    binary: scw-day2

archives:
  - formats: [tar.gz]
    files:
      - README.md
      - docs/*.md
      - examples/*.*
      - examples/tasks/*
      - completions/*
      - {src: collection/licenses, dst: licenses}

nfpms:
  - formats: [deb, rpm]
    description: Ansible inventory and Day-2 modules for Scaleway
    maintainer: The scw-inventory maintainers
    section: admin
    dependencies: [ca-certificates]
    contents:
      - {src: completions/scw-inventory.bash, dst: /usr/share/bash-completion/completions/scw-inventory}
      - {src: completions/scw-inventory.fish, dst: /usr/share/fish/vendor_completions.d/scw-inventory.fish}
      - {src: completions/_scw-inventory, dst: /usr/share/zsh/vendor-completions/_scw-inventory, packager: deb}
      - {src: completions/_scw-inventory, dst: /usr/share/zsh/site-functions/_scw-inventory, packager: rpm}
      - {src: README.md, dst: /usr/share/doc/scw-inventory/README.md}
      - {src: docs/*.md, dst: /usr/share/doc/scw-inventory/docs/}
      - {src: examples, dst: /usr/share/doc/scw-inventory/examples, type: tree}
      - {src: collection/licenses, dst: /usr/share/doc/scw-inventory/licenses, type: tree}

# This is the collection, and no SBOM. No other step of GoReleaser runs a command once, after all the builds
# and before the checksums.
sboms:
  - id: collection
    artifacts: any
    cmd: ../bin/packcollection
    args: ["{{ .Version }}", .]
    documents: ["scw-day2-{{ .Version }}.tar.gz"]

checksum:
  name_template: checksums.txt

# The project has no public home to publish to.
release:
  disable: true

changelog:
  disable: true

version: "2"
run:
  build-tags: [e2e]
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gochecknoinits
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    misspell:
      ignore-rules: [sillicon, seperator] # another plugin's group, and a typo that a test makes
    depguard:
      rules:
        decisions-are-pure:
          files:
            - "**/internal/{address,audit,facts,filter,groups,history,hostkey,hostname,hostvars,inventory,match,models,network,openssh,reach,render,slice,table,text,value}/*.go"
            - "**/internal/expr/**"
            - "!$test"
          deny:
            - {pkg: os, desc: deciding layers do no I/O}
            - {pkg: net/http, desc: deciding layers do no I/O}
            - {pkg: github.com/scaleway, desc: SDK types stop at providers}
            - {pkg: scw-inventory/internal/scwapi, desc: deciding layers never call the API}
            - {pkg: scw-inventory/internal/providers, desc: deciding layers never call the API}
            - {pkg: scw-inventory/internal/config, desc: deciding layers are given their rules}
        the-inventory-cannot-write:
          files: ["$all", "!**/day2/**", "!**/scw-day2/*.go", "!**/packaging/*.go", "!**/packcollection/*.go", "!$test"]
          deny:
            - {pkg: scw-inventory/internal/day2, desc: only scw-day2 may hold code that writes}
            - {pkg: scw-inventory/internal/packaging, desc: only scw-day2 may hold code that writes}
        the-sdk-stays-quiet:
          files: ["$all", "!**/tools/**"]
          deny:
            - {pkg: github.com/scaleway/scaleway-sdk-go/scw, desc: it reads SCW_DEBUG as it loads, and writes to stderr}
            - {pkg: github.com/scaleway/scaleway-sdk-go/api, desc: it loads the package scw}
        the-fake-shares-no-mistake:
          files: ["**/internal/fakescw/*.go"]
          deny:
            - {pkg: github.com/scaleway, desc: the fake states the API on its own}
            - {pkg: scw-inventory/, desc: the fake states the API on its own}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, golines]
  settings:
    golines: {max-len: 120, tab-len: 2, reformat-tags: false}

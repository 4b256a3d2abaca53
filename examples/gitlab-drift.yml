# Include in .gitlab-ci.yml. It needs the masked variable SCW_SECRET_KEY, and the variable
# SCW_INVENTORY_DEB: the URL where you keep the package.
default:
  image: debian:stable-slim
  before_script:
    - apt-get update && apt-get install -y ansible-core ca-certificates curl openssh-client
    - curl -fsSL "$SCW_INVENTORY_DEB" -o /tmp/scw-inventory.deb && dpkg -i /tmp/scw-inventory.deb

# GitLab's checkout is world-writable, and neither program trusts a config that it merely finds there.
variables:
  SCW_INVENTORY_CONFIG: $CI_PROJECT_DIR/scw-inventory.yml
  ANSIBLE_CONFIG: $CI_PROJECT_DIR/ansible.cfg

# To say who changed the machines, the key needs AuditTrailReadOnly and IAMReadOnly.
drift:
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  script:
    - |
      status=0
      scw-inventory --snapshot inventory.json --check || status=$?
      if [ "$status" -eq 3 ]; then
        printf '\nWho changed the machines in the last 7 days:\n'
        scw-inventory --history --since 7d
      fi
      exit "$status"

# Make and commit the baseline first: scw-inventory --audit --format json > audit.json
audit:
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  script:
    - scw-inventory --audit --baseline audit.json

# Deploys to exactly the inventory that was reviewed.
deploy:
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE == "push"
  variables:
    SCW_INVENTORY_SNAPSHOT: $CI_PROJECT_DIR/inventory.json
  script:
    - ln -s /usr/bin/scw-inventory . # Ansible looks for group_vars beside the inventory
    - ansible-playbook -i ./scw-inventory site.yml

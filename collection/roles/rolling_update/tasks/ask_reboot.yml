---
# Status 0 means that no reboot is due. A host that cannot tell gives another status, and is rebooted.
- name: Ask the system whether it needs a reboot
  ansible.builtin.raw: >-
    if [ -e /var/run/reboot-required ]; then false;
    elif command -v needs-restarting; then needs-restarting -r;
    elif [ -e /etc/debian_version ]; then true;
    else dnf needs-restarting -r;
    fi
  check_mode: false
  changed_when: false
  failed_when: false
  register: rolling_update_answer

---
# Upgrades the web servers two at a time, each backed up, and out of its load balancers meanwhile:
#   ansible-playbook -i fleet.yml patch.yml -e release=2027-01
- name: Patch the web servers
  hosts: scw_tag_web:&scw_state_running
  serial: 2
  gather_facts: false
  roles:
    - role: scw.day2.rolling_update
      rolling_update_backup: "before-{{ release }}"
      rolling_update_backup_keep: 3
      rolling_update_tasks: tasks/upgrade.yml
      rolling_update_reboot: true

---
# Upgrades the web servers two at a time, each backed up, and out of its load balancers meanwhile:
#   ansible-playbook -i fleet.yml patch.yml -e release=2027-01
# A host that fails its verification stays out. This takes it back:
#   ansible-playbook -i fleet.yml scw.day2.rolling_restore -e target=web-2 -e backup=before-2027-01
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
      rolling_update_verify: tasks/verify.yml

---
- name: Update each host of this batch
  ansible.builtin.import_tasks: batch.yml
  vars:
    rolling_update_steps: update_host.yml

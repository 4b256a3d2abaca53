---
rolling_update_drains: "{{ rolling_update_drain != 'never' }}"
rolling_update_backs_up: "{{ rolling_update_backup | default('', true) | string | length > 0 }}"
rolling_update_has_tasks: "{{ rolling_update_tasks | default('', true) | length > 0 }}"

# Left to include_tasks, a relative name would be looked for among this role's own files first.
rolling_update_beside_playbook: "{{ [playbook_dir, rolling_update_tasks] | path_join }}"
rolling_update_tasks_path: >-
  {{ rolling_update_beside_playbook if rolling_update_beside_playbook is file else rolling_update_tasks | realpath }}

rolling_update_advice: >-
  Run again with --limit {{ inventory_hostname }} first: until it is back, its peers may be refused as the last
  healthy ones.

---
rolling_update_drains: "{{ rolling_update_drain != 'never' }}"
rolling_update_backs_up: "{{ rolling_update_backup | default('', true) | string | length > 0 }}"
rolling_update_keep: "{{ rolling_update_backup_keep | default('') if rolling_update_backs_up | bool else '' }}"

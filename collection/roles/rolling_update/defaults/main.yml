---
# meta/argument_specs.yml says what each one does.
rolling_update_backup: ""
rolling_update_drain: required
rolling_update_drain_seconds: 30
rolling_update_tasks: ""
rolling_update_reboot: false

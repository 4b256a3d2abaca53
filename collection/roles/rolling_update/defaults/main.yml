---
# meta/argument_specs.yml says what each variable does.
rolling_update_backup: ""
rolling_update_drain: required
rolling_update_drain_seconds: 30
rolling_update_min_healthy: 1
rolling_update_tasks: ""
rolling_update_reboot: false
rolling_update_verify: ""

---
argument_specs:
  main:
    short_description: Update hosts a few at a time, each out of its load balancers meanwhile
    description:
      - For each host, it backs up, drains, runs your tasks and their handlers, reboots, verifies, and puts it back.
      - The play sets C(serial). When a host fails, the others of its batch finish, and then the rollout stops.
      - A host that C(lb_drain) has held is skipped.
      - A run that is cut can be run again, from any controller.
    options:
      rolling_update_backup:
        type: str
        default: ""
        description: The name of an image to make of each Instance first. With none, there is no backup.
      rolling_update_backup_keep:
        type: int
        description: >-
          How many backups of each Instance to keep. By default, all. Old backups are deleted once the host is back,
          unless an earlier run had left the host drained.
      rolling_update_drain:
        type: str
        default: required
        choices: [required, if_present, never]
        description: With C(required), a host that is in no pool fails. With C(never), no pool is changed.
      rolling_update_drain_seconds:
        type: int
        default: 30
        description: The time that open requests get to finish.
      rolling_update_min_healthy:
        type: int
        default: 1
        description: How many healthy servers each pool must keep. Use 0 for a pool whose servers are all sick.
      rolling_update_health_timeout:
        type: int
        description: The seconds that a host has to pass its health checks. By default, sized from each backend's check.
      rolling_update_tasks:
        type: str
        default: ""
        description: A file of tasks, beside the playbook or in the working directory.
      rolling_update_reboot:
        type: raw
        default: false
        description: >-
          C(true) reboots from the system, with M(ansible.builtin.reboot). C(if_required) spares a host whose system
          says that no reboot is due.
      rolling_update_reboot_command:
        type: str
        description: The command that reboots, if not the system's usual one.
      rolling_update_reboot_timeout:
        type: int
        description: The seconds that a reboot may take. By default, 600.
      rolling_update_verify:
        type: str
        default: ""
        description: A file of tasks to run after the reboot. A host that fails them stays out of its pools.

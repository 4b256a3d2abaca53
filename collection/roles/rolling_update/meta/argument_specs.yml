---
argument_specs:
  main:
    short_description: Update hosts a few at a time, each out of its load balancers meanwhile
    description:
      - For each host, it backs up, drains, runs your tasks and their handlers, reboots, and restores.
      - The play sets C(serial). When a host fails, the others of its batch finish, and then the rollout stops.
      - A run that is cut can be run again, from any controller.
    options:
      rolling_update_backup:
        type: str
        default: ""
        description: The name of an image to make of each Instance first. With none, there is no backup.
      rolling_update_backup_keep:
        type: int
        description: How many backups of each Instance to keep. By default, all.
      rolling_update_drain:
        type: str
        default: required
        choices: [required, if_present, never]
        description: With C(required), a host that is in no pool fails. With C(never), no balancer is read.
      rolling_update_drain_seconds:
        type: int
        default: 30
        description: The time that open requests get to finish.
      rolling_update_health_timeout:
        type: int
        description: The seconds that a host has to pass its health checks. By default, sized from each backend's check.
      rolling_update_tasks:
        type: str
        default: ""
        description: A file of tasks, beside the playbook or in the working directory.
      rolling_update_reboot:
        type: bool
        default: false
        description: Reboot from the system, with M(ansible.builtin.reboot).
      rolling_update_reboot_command:
        type: str
        description: The command that reboots, if not the system's usual one.
      rolling_update_reboot_timeout:
        type: int
        description: The seconds that a reboot may take. By default, 600.

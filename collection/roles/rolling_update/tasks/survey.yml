---
# The inventory may come from a cache. In check mode, lb_drain says what the API knows now, and changes nothing.
# A role that does not drain asks with `restored`, which lists no balancer. Its key may not be allowed even that.
# A restore, which sets rolling_update_steps, always asks.
- name: Ask the API about the machine
  scw.day2.lb_drain:
    state: "{{ 'drained' if rolling_update_drains | bool else 'restored' }}"
    required: false
    force: true
  vars:
    scw_day2_wording:
      server_id or server_name is required: this host needs rolling_update_drain set to never
  check_mode: true
  diff: false
  changed_when: false
  failed_when: rolling_update_survey is failed and rolling_update_drains | bool
  register: rolling_update_survey
  when: rolling_update_drains | bool or rolling_update_backs_up | bool or rolling_update_steps is defined

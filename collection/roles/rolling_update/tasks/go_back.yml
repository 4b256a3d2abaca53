---
- name: Go back, and wait until healthy
  scw.day2.lb_drain:
    state: restored
    required: "{{ rolling_update_left.backends | length > 0 }}"
    end_hold: false
    wait_timeout: "{{ rolling_update_health_timeout | default(omit) }}"
  vars:
    scw_day2_wording:
      "required: false": "rolling_update_drain: if_present"
      wait_timeout: rolling_update_health_timeout
  when: rolling_update_drains | bool

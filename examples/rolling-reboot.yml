# Reboots the web servers one at a time, each out of the load balancer while it restarts:
#   scw-day2 --install ~/.ansible/collections
#   ansible-playbook -i scw-inventory.yml rolling-reboot.yml -e lb_name=edge
- name: Rolling reboot behind a load balancer
  hosts: scw_tag_web:&scw_product_instance:&scw_state_running
  serial: 1
  any_errors_fatal: true
  gather_facts: false
  vars:
    lb_zone: fr-par-1
    backend_name: web
    drain_seconds: 30
    service_port: 80
    pool_address: "{{ scaleway_private_ipv4[0] }}" # the address that the backend knows the host by
  module_defaults:
    scw.day2.lb_backend_server:
      zone: "{{ lb_zone }}"
      lb_name: "{{ lb_name }}"
      backend_name: "{{ backend_name }}"
      address: "{{ pool_address }}"
  tasks:
    - name: Leave the pool
      scw.day2.lb_backend_server:
        state: absent
      register: leaving

    - name: Let open requests finish
      ansible.builtin.wait_for:
        timeout: "{{ drain_seconds }}"
      delegate_to: localhost

    - name: Reboot, and wait until the Instance is running again
      scw.day2.instance_server_action:
        zone: "{{ scaleway_zone }}"
        server_id: "{{ scaleway_id }}"
        action: reboot

    - name: Wait for SSH
      ansible.builtin.wait_for_connection:
        timeout: 300

    - name: Wait for the service
      ansible.builtin.wait_for:
        port: "{{ service_port }}"

    - name: Join the pool again, if the host was in it
      scw.day2.lb_backend_server:
        state: present
      when: leaving is changed

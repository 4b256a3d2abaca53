# ansible-lint must report the options of exactly the tasks whose name starts with Wrong.
- name: Use the modules
  hosts: all
  tasks:
    - name: Wrong option, beside a template
      scw.day2.lb_backend: {backend_nme: web, forward_protocol: "{{ protocol }}"}
    - name: Wrong choice, after a templated choice
      scw.day2.lb_backend: {forward_protocol: "{{ protocol }}", sticky_sessions: biscuit}
    - name: Wrong key of a map
      scw.day2.lb_acl: {match: {ip_subnt: [192.0.2.1]}}
    - name: Wrong key in a list of maps
      scw.day2.k8s_cluster_acl_action: {acls: [{ip: 192.0.2.1}, {descripton: office}]}

    - name: Give a choice in capitals, an alias, and a resource for its id
      scw.day2.lb_backend: {forward_protocol: HTTP, project: shop, backend_id: {id: web}}
    - name: Template a number
      scw.day2.lb_backend: {forward_port: "{{ port }}"}
    - name: Template a map, and a choice in a map
      scw.day2.lb_acl: {match: "{{ match }}", action: {type: "{{ verdict }}"}}
    - name: Template an item of a list of maps
      scw.day2.k8s_cluster_acl_action: {acls: [{ip: 192.0.2.1}, "{{ office }}"]}
    - name: Template the name of an option
      scw.day2.lb_acl: {"{{ option }}": web}
    - name: Template all the options
      scw.day2.lb_acl: "{{ options }}"
    - name: Leave a required option to module_defaults
      scw.day2.instance_server_action:

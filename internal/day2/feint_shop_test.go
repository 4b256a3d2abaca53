//go:build feint

package day2

import "net/http"

const (
	feintInstance = "/instance/v1/zones/" + zone
	feintBlock    = "/block/v1/zones/" + zone
	feintLB       = "/lb/v1/zones/" + zone
	feintVPC      = "/vpc/v2/regions/" + region
)

func (s *feintShop) stock() {
	network := s.stockNetworks()
	s.stockServer(network)
	s.stockStorage()
	s.stockBalancer(network)
}

func (s *feintShop) stockNetworks() (networkID string) {
	vpc := s.create(feintVPC+"/vpcs", `{"name": "main", "enable_routing": false}`)
	s.create(feintVPC+"/vpcs", `{"name": "archive"}`)
	s.send(http.MethodPut, feintVPC+"/vpcs/"+vpc+"/acl-rules", `{"default_policy": "accept", "rules": [
		{"protocol": "TCP", "source": "10.0.0.0/22", "destination": "10.0.4.0/22", "action": "drop"}]}`)

	network := s.create(feintVPC+"/private-networks", `{"name": "backend", "vpc_id": $, "subnets": ["10.0.0.0/22"]}`, vpc)
	s.standIn("backend_network_id", network)
	s.standIn("vpn_route_id", s.create(feintVPC+"/routes",
		`{"vpc_id": $, "destination": "10.9.0.0/16", "nexthop_private_network_id": $}`, vpc, network))
	s.standIn("ipam_ip_id", s.create("/ipam/v1/regions/"+region+"/ips", `{"source": {"private_network_id": $}}`, network))
	return network
}

func (s *feintShop) stockServer(network string) {
	group := s.create(feintInstance+"/security_groups", `{"name": "web", "inbound_default_policy": "accept"}`)
	s.standIn("ssh_rule_id", s.create(feintInstance+"/security_groups/"+group+"/rules",
		`{"protocol": "TCP", "direction": "inbound", "action": "accept", "ip_range": "0.0.0.0/0", "dest_port_from": 22}`))
	spread := s.create(feintInstance+"/placement_groups", `{"name": "spread", "policy_mode": "optional"}`)
	s.standIn("192.0.2.10", textAt(s.send(http.MethodPost, feintInstance+"/ips", `{}`), "ip.address"))

	server := s.create(feintInstance+"/servers",
		`{"name": "web-1", "commercial_type": "DEV1-S", "image": "debian_bookworm", "tags": ["web"], "placement_group": $}`,
		spread)

	path := feintInstance + "/servers/" + server
	s.standIn("nic_id", s.create(path+"/private_nics", `{"private_network_id": $}`, network))
	s.send(http.MethodPatch, path+"/user_data/cloud-init", "#cloud-config")
	s.send(http.MethodPost, path+"/action", `{"action": "poweron"}`)
}

func (s *feintShop) stockStorage() {
	scratch := s.create(feintInstance+"/volumes", `{"name": "scratch", "volume_type": "l_ssd", "size": 10000000000}`)
	nightly := s.create(feintInstance+"/snapshots", `{"name": "nightly", "volume_id": $}`, scratch)
	s.create(feintInstance+"/images", `{"name": "golden", "arch": "x86_64", "root_volume": $}`, nightly)

	data := s.create(feintBlock+"/volumes", `{"name": "data", "perf_iops": 5000, "from_empty": {"size": 10000000000}}`)
	s.create(feintBlock+"/snapshots", `{"name": "data-monday", "volume_id": $}`, data)

	// The root of this server is a Block volume.
	s.standIn("scaleway_id", s.create(feintInstance+"/servers", `{"name": "db-2", "commercial_type": "DEV1-S",
		"image": "debian_bookworm", "volumes": {"0": {"volume_type": "sbs_volume", "size": 10000000000}}}`))
}

func (s *feintShop) stockBalancer(network string) {
	ip := s.create(feintLB+"/ips", `{}`)
	s.standIn("edge_ip_id", ip)
	lb := feintLB + "/lbs/" + s.create(feintLB+"/lbs", `{"name": "edge", "type": "LB-S", "ip_ids": [$]}`, ip)
	s.send(http.MethodPost, lb+"/attach-private-network", `{"private_network_id": $}`, network)

	backend := s.create(lb+"/backends", `{"name": "web", "forward_protocol": "http", "forward_port": 80,
		"forward_port_algorithm": "roundrobin", "sticky_sessions": "none", "server_ip": ["10.0.0.5", "10.0.0.6"],
		"health_check": {"port": 80, "check_max_retries": 3, "tcp_config": {}}}`)
	frontend := s.create(lb+"/frontends", `{"name": "https", "inbound_port": 443, "backend_id": $}`, backend)
	s.create(feintLB+"/frontends/"+frontend+"/acls",
		`{"name": "office", "index": 1, "action": {"type": "allow"}, "match": {"ip_subnet": ["203.0.113.0/24"]}}`)
	s.standIn("shop_route_id", s.create(feintLB+"/routes",
		`{"frontend_id": $, "backend_id": $, "match": {"host_header": "old.example.org"}}`, frontend, backend))
}

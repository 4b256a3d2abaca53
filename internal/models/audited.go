package models

import (
	"net/netip"
	"time"
)

// The sources that only the audit reads.
const (
	SourcePublicIPs          Source = "public IPs"
	SourceVolumeUse          Source = "volume use"
	SourceSnapshotUse        Source = "snapshot use"
	SourceOwnBalancers       Source = "own balancers"
	SourceBackendHealth      Source = "backend health"
	SourceCertificates       Source = "certificates"
	SourceDatabaseAccess     Source = "database access"
	SourceClusters           Source = "clusters"
	SourceNodes              Source = "nodes"
	SourceKubernetesVersions Source = "Kubernetes versions"
)

// AuditLists is the part of a Fleet that the audit's sources fill.
type AuditLists struct {
	PublicIPs          []PublicIP
	VolumeUses         []VolumeUse
	SnapshotUses       []SnapshotUse
	OwnBalancers       []OwnBalancer
	BackendHealth      []BackendHealth
	Certificates       []Certificate
	DatabaseAccess     []DatabaseAccess
	Clusters           []Cluster
	Nodes              []Node
	KubernetesVersions []KubernetesVersion
}

// Audited names a resource that only the audit reads. All such are within the scope's zones and projects.
type Audited struct {
	ID        string
	Name      string
	Place     string // its zone or region
	ProjectID string
}

// Identity returns itself, for code that is given a resource of any kind.
func (a Audited) Identity() Audited { return a }

// PublicIP is a reserved public IPv4 address. Its name is the address.
type PublicIP struct {
	Audited
	For      string // "an Instance"
	Attached bool
}

// VolumeUse is whether a Block or a local volume is in use.
type VolumeUse struct {
	Audited
	Size     int64 // bytes
	Attached bool
	LastUsed time.Time // when it was made, or detached
}

// SnapshotUse is whether anything still depends on a Block or a local snapshot.
type SnapshotUse struct {
	Audited
	Size    int64 // bytes
	Created time.Time
	Orphan  bool // its volume is gone, and no image uses it
}

// OwnBalancer is a balancer of the scope.
type OwnBalancer struct {
	Audited
	OfKapsule bool // a cluster's cloud controller manages its pools
}

// BackendHealth is what a balancer's checks say of one backend.
type BackendHealth struct {
	Audited
	Balancer OwnBalancer
	Servers  int
	Healthy  int // a server that has not been checked yet is neither healthy nor failing
	Failing  []netip.Addr
}

// Certificate is a balancer's.
type Certificate struct {
	Audited
	Balancer string
	Expires  time.Time // zero until it is issued
	Failed   bool
}

// DatabaseAccess is who may reach a database.
type DatabaseAccess struct {
	Audited
	Kind    ServiceKind
	Public  bool           // it has a public endpoint
	Allowed []netip.Prefix // who may use that; MongoDB has no such list
}

// Cluster is a Kapsule cluster.
type Cluster struct {
	Audited
	Version          string
	UpgradeAvailable bool
}

// Node is a node of a Kapsule cluster.
type Node struct {
	Audited
	Cluster    string
	Status     string
	Conditions []string // those that are true, such as Ready and DiskPressure
}

// KubernetesVersion is the newest patch of a minor version that a region still offers.
type KubernetesVersion struct {
	Region    string
	Name      string
	EndOfLife time.Time // zero if none is set
}

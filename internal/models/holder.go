package models

// Holder is a resource that has an address, and is none of the fleet's machines.
type Holder struct {
	Kind  string // as a message names it: "load balancer"
	ID    string
	Name  string // "" for a kind that has none
	Place string // its zone or region

	SubnetID   string    // for a private address
	ServerID   string    // for a reserved IP that is attached to a server
	ServerName string    // that server's, if the API gives it
	Balancer   *Balancer // for a balancer whose pools were read
	Gateway    *Gateway  // for a gateway that was read
}

package providers

import "net/netip"

// parseAddress drops a prefix length, and refuses an IPv6 zone, which may hold any text.
func parseAddress(written string) netip.Addr {
	if prefix, err := netip.ParsePrefix(written); err == nil {
		return prefix.Addr().Unmap()
	}

	if address, err := netip.ParseAddr(written); err == nil && address.Zone() == "" {
		return address.Unmap()
	}

	return netip.Addr{}
}

// parseAddresses returns those that are addresses, in their order.
func parseAddresses(written ...string) []netip.Addr {
	var addresses []netip.Addr
	for _, text := range written {
		if address := parseAddress(text); address.IsValid() {
			addresses = append(addresses, address)
		}
	}

	return addresses
}

// parseRange takes a bare address, as the API writes a single host, for a range of one.
func parseRange(written string) netip.Prefix {
	if prefix, err := netip.ParsePrefix(written); err == nil {
		return prefix.Masked()
	}

	address := parseAddress(written)

	return netip.PrefixFrom(address, address.BitLen())
}

// parseRanges returns those that are ranges or addresses, in their order.
func parseRanges(written ...string) []netip.Prefix {
	var ranges []netip.Prefix
	for _, text := range written {
		if parsed := parseRange(text); parsed.IsValid() {
			ranges = append(ranges, parsed)
		}
	}

	return ranges
}

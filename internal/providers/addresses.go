package providers

import "net/netip"

// parseAddress drops a prefix length, and refuses an IPv6 zone, which may hold any text.
func parseAddress(text string) netip.Addr {
	if prefix, err := netip.ParsePrefix(text); err == nil {
		return prefix.Addr().Unmap()
	}

	if address, err := netip.ParseAddr(text); err == nil && address.Zone() == "" {
		return address.Unmap()
	}

	return netip.Addr{}
}

// parseAddresses returns the texts that are addresses, in their order.
func parseAddresses(texts ...string) []netip.Addr {
	var addresses []netip.Addr
	for _, text := range texts {
		if address := parseAddress(text); address.IsValid() {
			addresses = append(addresses, address)
		}
	}

	return addresses
}

// parseRange takes a bare address, as the API writes a single host, for a range of one.
func parseRange(text string) netip.Prefix {
	if prefix, err := netip.ParsePrefix(text); err == nil {
		return prefix.Masked()
	}

	address := parseAddress(text)

	return netip.PrefixFrom(address, address.BitLen())
}

// parseRanges returns the texts that are ranges or addresses, in their order.
func parseRanges(texts ...string) []netip.Prefix {
	var ranges []netip.Prefix
	for _, text := range texts {
		if parsed := parseRange(text); parsed.IsValid() {
			ranges = append(ranges, parsed)
		}
	}

	return ranges
}

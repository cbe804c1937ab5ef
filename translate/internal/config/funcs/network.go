package funcs

import (
	"net"
	"strings"

	"github.com/hashicorp/go-cty-funcs/cidr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

func networkFunctions() map[string]builtin {
	return map[string]builtin{
		"cidrhost":    ofPrefix(cidr.HostFunc),
		"cidrnetmask": textual(netmask, "prefix"),
		"cidrsubnet":  ofPrefix(cidr.SubnetFunc),
		"cidrsubnets": ofPrefix(cidr.SubnetsFunc),
	}
}

// ofPrefix adopts a function whose first argument is an address prefix.
func ofPrefix(f function.Function) builtin {
	return library(f).costing(scanCost).withKnown(func(c *call) (cty.Value, error) {
		c.args[0] = cty.StringVal(withoutLeadingZeros(c.text(0)))
		return f.Call(c.args)
	})
}

// withoutLeadingZeros rewrites 010.0.0.0/8, which Terraform reads as decimal
// and Go refuses.
func withoutLeadingZeros(prefix string) string {
	octets := strings.SplitN(prefix, ".", net.IPv4len)
	for i, octet := range octets {
		for len(octet) > 1 && octet[0] == '0' && '0' <= octet[1] && octet[1] <= '9' {
			octet = octet[1:]
		}
		octets[i] = octet
	}
	return strings.Join(octets, ".")
}

func netmask(c *call) (string, error) {
	_, network, err := net.ParseCIDR(withoutLeadingZeros(c.text(0)))
	if err != nil {
		return "", function.NewArgErrorf(0, "invalid CIDR expression: %w", err)
	}
	if network.IP.To4() == nil {
		return "", discreet(0, "IPv6 addresses cannot have a netmask")
	}
	return net.IP(network.Mask).String(), nil
}

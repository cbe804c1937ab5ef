package funcs

import (
	"cmp"
	"math/big"
	"net"
	"strings"

	addresses "github.com/apparentlymart/go-cidr/cidr"
	"github.com/hashicorp/go-cty-funcs/cidr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

func networkFunctions() map[string]builtin {
	return map[string]builtin{
		"cidrhost":    library(cidr.HostFunc).costing(scanCost).withKnown(host),
		"cidrnetmask": textual(netmask, "prefix"),
		"cidrsubnet":  library(cidr.SubnetFunc).costing(scanCost).withKnown(subnet),
		"cidrsubnets": library(cidr.SubnetsFunc).costing(scanCost).withKnown(subnets),
	}
}

// network reads the first argument as an address prefix.
func (c *call) network() (*net.IPNet, error) {
	_, network, err := net.ParseCIDR(withoutLeadingZeros(c.text(0)))
	if err != nil {
		return nil, function.NewArgErrorf(0, "invalid CIDR expression: %w", err)
	}
	return network, nil
}

// bigInteger reads a known argument that may be as large as an IPv6 address.
func (c *call) bigInteger(i int) (*big.Int, error) {
	n, accuracy := c.args[i].AsBigFloat().Int(nil)
	if accuracy != big.Exact {
		return nil, discreet(i, "value must be a whole number")
	}
	return n, nil
}

func host(c *call) (cty.Value, error) {
	network, networkErr := c.network()
	number, numberErr := c.bigInteger(1)
	if err := cmp.Or(networkErr, numberErr); err != nil {
		return cty.NilVal, err
	}
	address, err := addresses.HostBig(network, number)
	return cty.StringVal(address.String()), err
}

func subnet(c *call) (cty.Value, error) {
	network, networkErr := c.network()
	bits, bitsErr := c.integer(1)
	number, numberErr := c.bigInteger(2)
	if err := cmp.Or(networkErr, bitsErr, numberErr); err != nil {
		return cty.NilVal, err
	}
	if length, _ := network.Mask.Size(); bits < -length || bits > 8*net.IPv6len {
		return cty.NilVal, discreet(1, "cannot extend a prefix by this many bits")
	}
	network, err := addresses.SubnetBig(network, bits, number)
	return cty.StringVal(network.String()), err
}

func subnets(c *call) (cty.Value, error) {
	c.args[0] = cty.StringVal(withoutLeadingZeros(c.text(0)))
	return cidr.SubnetsFunc.Call(c.args)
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
	network, err := c.network()
	if err != nil {
		return "", err
	}
	if network.IP.To4() == nil {
		return "", discreet(0, "IPv6 addresses cannot have a netmask")
	}
	return net.IP(network.Mask).String(), nil
}

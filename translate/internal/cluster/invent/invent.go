// Package invent supplies fixed made-up values, of the real shape, for the values
// that a cluster makes up at random, and recognises them in text afterwards.
package invent

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

const (
	// Token stands for a service account's token.
	Token = "eyJhbGciOiJub25lIn0.eyJzdWIiOiJ0Zmt1YmUtc3RhbmQtaW4ifQ.xxxxx"
	// Certificate stands for the cluster's authority, and for what it signs.
	Certificate = "-----BEGIN CERTIFICATE-----\ndGZrdWJlIHN0YW5kLWlu\n-----END CERTIFICATE-----\n"
	// Text stands for what a platform writes, where its value is not known.
	Text = "tfkube-stand-in"
	// Suffix is the random end of a name that need not differ from any other.
	Suffix = "xxxxx"

	// FirstNodePort begins a server's default range of node ports.
	FirstNodePort = 30000
	// LastNodePort ends it.
	LastNodePort = 32767

	loadBalancerIP = "192.0.2.1"
	uidPrefix      = "00000000-0000-4000-8000-"
	ipPrefix       = "10.96."
	suffixLetters  = "xbcdfghjklmnpqrstvwz2456789"
	longestPrefix  = 63 - len(Suffix)

	// Numbering starts away from the round values that people choose.
	firstHost, firstPortOffset = 203<<8 | 101, 1713
)

var moment = time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)

// Now returns the time at which everything happens.
func Now() metav1.Time { return metav1.NewTime(moment) }

// Values hands out the made-up values of one cluster. The zero value is ready to use.
type Values struct {
	uids, hosts, ports int
	suffixes           map[string]int // how many each scope has used

	// mu lets a [Past] be asked while another goroutine invents.
	mu          sync.RWMutex
	issued      map[string]int // how many there were, once each was added
	nameLengths []int
}

func (v *Values) issue(text string) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.issued == nil {
		v.issued = map[string]int{}
	}
	if !v.Issued(text) {
		v.issued[text] = len(v.issued) + 1
	}
	return text
}

// Issued reports whether text is exactly a name, address or port that was handed out.
func (v *Values) Issued(text string) bool { return v.issued[text] > 0 }

// UID returns a new UID.
func (v *Values) UID() types.UID {
	v.uids++
	return types.UID(fmt.Sprintf("%s%012x", uidPrefix, v.uids))
}

// Name returns prefix with the first suffix that is not taken.
func (v *Values) Name(prefix string, taken func(name string) bool) string {
	n := 0
	return v.name(prefix, &n, taken)
}

// FreshName is like [Values.Name], but never gives the same name twice in a scope.
func (v *Values) FreshName(scope, prefix string, taken func(name string) bool) string {
	if v.suffixes == nil {
		v.suffixes = map[string]int{}
	}
	scope += "/" + prefix[:min(len(prefix), longestPrefix)]
	n := v.suffixes[scope]
	name := v.name(prefix, &n, taken)
	v.suffixes[scope] = n
	return name
}

func (v *Values) name(prefix string, n *int, taken func(string) bool) string {
	prefix = prefix[:min(len(prefix), longestPrefix)]
	for {
		name := []byte(prefix + Suffix)
		for i, rest := len(name)-1, *n; rest > 0 && i > len(prefix); i, rest = i-1, rest/len(suffixLetters) {
			name[i] = suffixLetters[rest%len(suffixLetters)]
		}
		*n++
		if taken == nil || !taken(string(name)) {
			if !slices.Contains(v.nameLengths, len(name)) {
				v.mu.Lock()
				v.nameLengths = append(v.nameLengths, len(name))
				v.mu.Unlock()
			}
			return v.issue(string(name))
		}
	}
}

// ClusterIP returns an address in 10.96.0.0/16 that is not taken, or false if all are.
func (v *Values) ClusterIP(taken func(ip string) bool) (string, bool) {
	for range 1 << 16 {
		host := uint16(firstHost + v.hosts)
		v.hosts++
		if ip := fmt.Sprintf("%s%d.%d", ipPrefix, host>>8, host&0xff); host != 0 && host != 0xffff && !taken(ip) {
			return v.issue(ip), true
		}
	}
	return "", false
}

// NodePort returns a node port that is not taken, or false if all are.
func (v *Values) NodePort(taken func(port int32) bool) (int32, bool) {
	const size = LastNodePort - FirstNodePort + 1
	for range size {
		port := FirstNodePort + (firstPortOffset+v.ports)%size
		v.ports++
		if !taken(int32(port)) {
			v.issue(strconv.Itoa(port))
			return int32(port), true
		}
	}
	return 0, false
}

// LoadBalancerIP returns the address of every load balancer.
func (v *Values) LoadBalancerIP() string { return v.issue(loadBalancerIP) }

var fixedTexts = []string{
	uidPrefix, moment.Format(time.RFC3339), Token, Certificate, Text,
	base64.StdEncoding.EncodeToString([]byte(Token)), base64.StdEncoding.EncodeToString([]byte(Certificate)),
}

// Past is the values that were made up until some moment. Any goroutine may ask it. The zero value has none.
type Past struct {
	values *Values
	count  int
}

// SoFar returns what has been made up until now.
func (v *Values) SoFar() Past { return Past{v, len(v.issued)} }

func (p Past) has(text string) bool {
	n := p.values.issued[text]
	return 0 < n && n <= p.count
}

// In reports whether text is, or holds, a made-up value. It takes time in proportion to the length of text.
func (p Past) In(text string) bool {
	if p.values == nil {
		return false
	}
	p.values.mu.RLock()
	defer p.values.mu.RUnlock()
	return slices.ContainsFunc(fixedTexts, func(fixed string) bool { return strings.Contains(text, fixed) }) ||
		p.holdsNumber(text) || p.holdsName(text)
}

// holdsNumber looks for an address or a port.
func (p Past) holdsNumber(text string) bool {
	for number := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '.' && (r < '0' || r > '9') }) {
		if p.has(strings.Trim(number, ".")) {
			return true
		}
	}
	return false
}

// holdsName relies on every suffix beginning with the same letter.
func (p Past) holdsName(text string) bool {
	for end := len(Suffix); end <= len(text); end++ {
		if text[end-len(Suffix)] != Suffix[0] {
			continue
		}
		for _, length := range p.values.nameLengths {
			if length <= end && p.has(text[end-length:end]) {
				return true
			}
		}
	}
	return false
}

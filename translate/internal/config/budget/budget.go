// Package budget bounds the time, memory and stack that an untrusted
// configuration can use. HCL's evaluator cannot be interrupted and a stack
// overflow cannot be recovered, so work is paid for before it is done.
//
// An evaluator keeps to this contract:
//
//  1. Parse with [ParseConfig] or [ParseTemplate], or else call [CheckNesting] first.
//  2. Call [MeterBody] or [Meter] once on what the parser returns. Turn a JSON
//     expression into a native one with [FromJSON], because HCL would parse its
//     templates afresh, unmetered, on each evaluation. A metered tree holds no
//     state, so concurrent evaluations can share it.
//  3. For each evaluation make a Budget with [New], give it to the function
//     table, and descend every hcl.EvalContext from [Budget.Context].
//  4. Call [Budget.Charge] before walking a value that an expression returned
//     (even IsWhollyKnown and UnmarkDeep walk), since a = [b, b] doubles in size
//     at no cost. Use [Budget.Convert] in place of convert.Convert. Call
//     [Budget.Spend] for work of its own, such as an instance or a dynamic block.
//  5. Check [Budget.Err] as it goes and at the end. The first failure is
//     permanent, so try, can and an untaken branch cannot hide it.
//
// A unit of work is roughly 100 ns of computing or 32 bytes of memory. Units
// are counted, not timed, so an input passes or fails alike on every machine.
package budget

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/hcl/v2"
)

const (
	// DefaultWork suits a command line: it fits tens of thousands of resources.
	DefaultWork = 30_000_000
	// DefaultNesting is far deeper than any configuration that people write.
	DefaultNesting = 100

	// MaxStringBytes limits one string. Kubernetes stores no object above 1.5 MiB.
	MaxStringBytes = 16 << 20
	// MaxValueDepth limits how deeply a computed value nests.
	MaxValueDepth = 256

	bytesPerUnit = 32
	// pollInterval is the work done between two looks at the context.
	pollInterval = 1024
)

// ErrExceeded matches, by [errors.Is], the error of every limit.
var ErrExceeded = errors.New("limit exceeded")

type limitError string

func (e limitError) Error() string { return string(e) }
func (limitError) Unwrap() error   { return ErrExceeded }

// A Budget is the work left to one evaluation. It is not safe for concurrent
// use. A nil Budget never runs out.
type Budget struct {
	ctx      context.Context
	limit    int
	spent    int
	nextPoll int
	err      error
}

// New returns a budget of work units, or of [DefaultWork] if work is zero.
func New(ctx context.Context, work int) *Budget {
	if work <= 0 {
		work = DefaultWork
	}
	return &Budget{ctx: ctx, limit: work}
}

// Spend pays for n units. It fails if they are not there or the context is done.
func (b *Budget) Spend(n int) error {
	if b == nil || b.err != nil {
		return b.Err()
	}
	if n < 0 || n > b.limit-b.spent { // a negative n has overflowed
		return b.Refuse("evaluation exceeds the work limit of %d units", b.limit)
	}
	b.spent += n
	if b.spent >= b.nextPoll {
		b.nextPoll = b.spent + pollInterval
		b.err = b.ctx.Err()
	}
	return b.err
}

// SpendString pays for a string of n bytes.
func (b *Budget) SpendString(n int) error {
	if n < 0 || n > MaxStringBytes {
		return b.Refuse("a string exceeds the size limit of %d MiB", MaxStringBytes>>20)
	}
	return b.Spend(1 + n/bytesPerUnit)
}

// Refuse fails the budget because of the limit that the message names.
func (b *Budget) Refuse(format string, args ...any) error {
	err := limitError(fmt.Sprintf(format, args...))
	if b == nil {
		return err
	}
	if b.err == nil {
		b.err = err
	}
	return b.err
}

// Err returns the first failure: a limit's error, or the context's.
func (b *Budget) Err() error {
	if b == nil {
		return nil
	}
	return b.err
}

// Spent returns the units used so far.
func (b *Budget) Spent() int {
	if b == nil {
		return 0
	}
	return b.spent
}

// Diagnostic describes an error of a Budget at a place in the source.
func Diagnostic(err error, subject hcl.Range) *hcl.Diagnostic {
	summary := "Evaluation stopped"
	if errors.Is(err, ErrExceeded) {
		summary = "Limit exceeded"
	}
	diag := &hcl.Diagnostic{Severity: hcl.DiagError, Summary: summary, Detail: fmt.Sprintf("Cannot go on: %s.", err)}
	if subject != (hcl.Range{}) {
		diag.Subject = &subject
	}
	return diag
}

// Adopt fails the budget if diags tell of a limit that some source exceeds.
func (b *Budget) Adopt(diags hcl.Diagnostics) error {
	for _, diag := range diags {
		if limit, ok := diag.Extra.(limitError); ok {
			return b.Refuse("%s: %s", diag.Subject, limit)
		}
	}
	return nil
}

// Product multiplies sizes. It saturates at a figure that no budget affords
// and that is still safe to add to.
func Product(factors ...int) int {
	const ceiling = int(^uint(0)>>1) >> 4
	product := 1
	for _, factor := range factors {
		if factor > 0 && product > ceiling/factor {
			product = ceiling
		} else {
			product *= max(factor, 0)
		}
	}
	return product
}

// Poll looks at the context now. It is for loops whose work is not counted.
func (b *Budget) Poll() error {
	if b != nil && b.err == nil {
		b.err = b.ctx.Err()
	}
	return b.Err()
}

package translate

import (
	"context"
	"slices"
	"sync"

	"github.com/tfkube/tfkube/translate/internal/cluster"
	"github.com/tfkube/tfkube/translate/internal/fix"
	"github.com/tfkube/tfkube/translate/internal/parallel"
	"github.com/tfkube/tfkube/translate/internal/provider"
	"github.com/tfkube/tfkube/translate/internal/provider/release"
	"github.com/tfkube/tfkube/translate/internal/simulate"
	"github.com/tfkube/tfkube/translate/internal/version"
)

// Releases plans root as [Plan] does on every recorded provider release, and returns the releases on
// which each finding or error appears. A prior, or a state, keeps its release: see [Survey.Versions].
func Releases(ctx context.Context, root Root, opts Options) *Survey {
	return survey(ctx, root, opts, OfProvider)
}

// KubernetesReleases is [Releases] for the recorded versions of Kubernetes. With
// Options.PriorKubernetesVersion it plans the upgrade to each.
func KubernetesReleases(ctx context.Context, root Root, opts Options) *Survey {
	return survey(ctx, root, opts, OfKubernetes)
}

func survey(ctx context.Context, root Root, opts Options, of Subject) *Survey {
	s := newSurveyor(newRun(ctx, opts), root, of)
	s.asModule = sync.OnceValue(func() *surveyor {
		r := newRun(ctx, opts)
		r.blanksUnknown = true
		return newSurveyor(r, root, of)
	})
	survey := &Survey{Of: of}
	if !s.failed() {
		s.survey(survey)
	}
	result := s.finish()
	survey.Versions, survey.Unpredicted, survey.Diagnostics = result.Versions, result.Unpredicted, result.Diagnostics
	return survey
}

type surveyor struct {
	*run
	of             Subject
	setting        simulate.Setting
	prior, current *simulate.Stack
	// asModule reads the root again, for the second try at a reusable module. It is nil in what it returns.
	asModule func() *surveyor
}

func newSurveyor(r *run, root Root, of Subject) *surveyor {
	s := &surveyor{run: r, of: of}
	s.prior, s.current = r.loadBoth(root)
	s.setting = r.setting()
	s.setting.Progress = nil
	return s
}

// versions returns those that are surveyed, and the one that is in use.
func (s *surveyor) versions() (all []version.Version, now version.Version) {
	if s.of == OfKubernetes {
		return cluster.Versions(), s.setting.Kubernetes
	}
	return release.Versions(), s.current.Provider.Version()
}

// keepsPrior reports whether each version is planned as a move from the prior's, and does not take its place too.
func (s *surveyor) keepsPrior() bool {
	if s.of == OfKubernetes {
		return s.opts.PriorKubernetesVersion != ""
	}
	return s.run.prior != nil || s.opts.PriorProviderVersion != "" || s.setting.Resumes()
}

func (s *surveyor) survey(survey *Survey) {
	switch {
	case !s.keepsPrior():
	case s.of == OfKubernetes:
		s.result.Versions.PriorKubernetes = s.setting.BeforeUpgrade().Kubernetes.String()
	default:
		s.result.Versions.PriorProvider = s.prior.Provider.Version().String()
	}
	versions, current := s.versions()
	now := slices.Index(versions, current)
	results := s.tryAll(versions, now)
	if s.ctx.Err() != nil {
		return
	}
	s.result.Unpredicted = append(s.result.Unpredicted, results[now].Unpredicted...)
	if !slices.ContainsFunc(results, func(r *Result) bool { return !r.Failed() }) {
		// No release is the cause, so the configuration is.
		s.result.Diagnostics = append(s.result.Diagnostics, results[now].Diagnostics...)
	}
	for i, result := range results {
		survey.Releases = append(survey.Releases, Release{Version: versions[i].String(), Outcome: result.Outcome(), Verdict: verdictOf(result)})
	}
	survey.Findings = occurrences(survey.Releases, results, now)
	s.recommend(survey, versions[now:], results[now:])
}

// tryAll returns a result for each version. One run of the provider stands for all the
// releases that would have acted as it has, so the current one goes first, and then the oldest and the newest that are left.
func (s *surveyor) tryAll(versions []version.Version, now int) []*Result {
	if s.of == OfKubernetes {
		return parallel.Map(versions, 1, func(v version.Version) *Result { return s.try(v, provider.Provider{}, s.keepsPrior()) })
	}
	results, footprint := make([]*Result, len(versions)), s.current.Config.Footprint()
	// The plan that keeps the prior's release is no upgrade, and so like no other.
	stays := func(v version.Version) bool { return s.keepsPrior() && v == s.prior.Provider.Version() }
	for next, vain := []int{now, 0}, 0; len(next) > 0 && s.ctx.Err() == nil; {
		next = slices.Compact(next)
		observed := parallel.Map(next, 1, func(i int) provider.Provider {
			p := s.prior.Provider
			if !stays(versions[i]) {
				p = provider.Observe(versions[i])
			}
			results[i] = s.try(versions[i], p, s.keepsPrior())
			return p
		})
		var left []int
		shared := false
		for i, v := range versions {
			if results[i] != nil {
				continue
			}
			if by := slices.IndexFunc(observed, func(p provider.Provider) bool { return !stays(v) && p.ActedAs(v, footprint) }); by >= 0 {
				results[i], shared = results[next[by]], true
			} else {
				left = append(left, i)
			}
		}
		// Where one release after another stands for no other, more are tried at once.
		if vain += len(next); shared {
			vain = 0
		}
		oldest := min(max(1, vain-1), len(left))
		next = slices.Concat(left[:oldest], left[max(oldest, len(left)-1):])
	}
	return results
}

// try plans one version, for its findings and errors alone. p is that release, in a survey of the provider. If it is a move, the prior keeps its own.
func (s *surveyor) try(v version.Version, p provider.Provider, move bool) *Result {
	r := newRun(s.ctx, s.opts)
	r.state, r.stateRead, r.dump = s.state, true, s.dump
	setting, prior, current := s.setting, s.prior, s.current
	switch {
	case s.of == OfKubernetes:
		r.opts.KubernetesVersion = v.String()
		setting.Kubernetes, setting.Platform, setting.Earlier = v, r.platforms(v), nil
		if move {
			setting = r.upgradedFrom(setting, s.setting.BeforeUpgrade().Kubernetes)
		}
	case move:
		current = current.With(p)
	default:
		prior, current = prior.With(p), current.With(p)
	}
	if r.failed() {
		return r.finish()
	}
	c := &fix.Case{Story: r.tell(setting, prior, current)}
	if r.reportStory(c.Story); !r.failed() {
		r.compareOpaque(c.Story)
	}
	r.addFindings(c, false)
	if r.failed() && s.opts.Module && s.opts.TestRun == "" && s.asModule != nil && !s.asModule().failed() {
		if again := s.asModule().try(v, p, move); !again.Failed() {
			return again
		}
	}
	return r.finish()
}

// recommend looks through the current version, which comes first, and the later ones.
func (s *surveyor) recommend(survey *Survey, versions []version.Version, results []*Result) {
	for i, result := range results {
		// A release may lack a finding only because less can be predicted of it.
		vaguer := !results[0].Failed() && len(result.Unpredicted) > len(results[0].Unpredicted)
		if result.Failed() || len(result.Findings) > 0 || vaguer || release.Defect(versions[i]) != "" {
			continue
		}
		move := result
		// Where the first apply fails today, there is nothing to move.
		if i > 0 && !results[0].Failed() && !s.keepsPrior() {
			move = s.try(versions[i], provider.New(versions[i]), true)
		}
		if survey.Nearest == "" {
			survey.Nearest, survey.Upgrade = versions[i].String(), move.Findings
		}
		if !move.Failed() && len(move.Findings) == 0 {
			survey.Recommended = versions[i].String()
			return
		}
	}
}

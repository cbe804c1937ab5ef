package admission

import corev1 "k8s.io/api/core/v1"

func (c *Chain) checkQuotas(r *Request) error {
	if !r.Kind.Namespaced {
		return nil
	}
	for _, quota := range trusted[*corev1.ResourceQuota](c.Store, r.Object().GetNamespace(), "hard", "scopes", "scopeSelector") {
		if err := c.Usage.Check(quota, r.Object()); err != nil {
			return err
		}
	}
	return nil
}

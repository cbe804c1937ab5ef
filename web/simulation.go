package web

import (
	"context"
	"io"
	"net/http"

	"github.com/tfkube/tfkube/translate"
	"github.com/tfkube/tfkube/translate/report"
)

// result is what a function of package translate returns.
type result interface{ Failed() bool }

// reply is an answer that is ready to send.
type reply struct {
	status    int
	mediaType string
}

// simulation returns the handler that answers with what call returns, in one of formats.
func simulation[T result](s *Server, call func(context.Context, translate.Root, translate.Options) T, formats report.Formats[T]) http.HandlerFunc {
	return s.limited(func(r *http.Request, body []byte, answer io.Writer) (reply, error) {
		req, err := parseRequest(r, body)
		if err != nil {
			return reply{}, err
		}
		format, err := formats.Named(req.output)
		if err != nil {
			return reply{}, err
		}
		root, options, err := req.input(s.limits)
		if err != nil {
			return reply{}, err
		}
		outcome, status := call(r.Context(), root, options), http.StatusOK
		if err := r.Context().Err(); err != nil {
			return reply{}, err
		}
		if outcome.Failed() {
			// YAML and text leave errors to a stream that HTTP does not have.
			status = http.StatusUnprocessableEntity
			format, _ = formats.Named(report.JSON)
		}
		style := report.Options{Live: req.Live, Provenance: req.Provenance, ToolVersion: s.version}
		return reply{status, format.MediaType}, format.Write(answer, outcome, style)
	})
}

package web

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/tfkube/tfkube/translate"
	"github.com/tfkube/tfkube/translate/report"
)

// refusal is an error that has a status and a summary of its own.
type refusal struct {
	status  int
	summary string
	error
}

func refuse(status int, summary, format string, args ...any) *refusal {
	return &refusal{status, summary, fmt.Errorf(format, args...)}
}

func invalid(format string, args ...any) *refusal {
	return refuse(http.StatusBadRequest, "Invalid request", format, args...)
}

func overLimit(status int, format string, args ...any) *refusal {
	return refuse(status, "Limit exceeded", format+". The tfkube command takes much larger input", args...)
}

func busy() *refusal {
	return refuse(http.StatusTooManyRequests, "The server is busy", "too many requests are under way; try again in a moment")
}

// sendError answers with the document that every error has.
func sendError(w http.ResponseWriter, r *http.Request, err error) {
	refused, ok := errors.AsType[*refusal](err)
	if !ok {
		refused = invalid("%w", err)
	}
	if refused.status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "1")
	}
	var body bytes.Buffer
	_ = report.DiagnosticsJSON(&body, []translate.Diagnostic{report.Failure(refused.summary, refused)}) // a buffer takes every write
	send(w, r, refused.status, jsonType, body.Bytes())
}

func notFound(w http.ResponseWriter, r *http.Request) {
	sendError(w, r, refuse(http.StatusNotFound, "Not found", "there is nothing at this path; /openapi.json lists the API"))
}

func (s *Server) methodNotAllowed(w http.ResponseWriter, r *http.Request) {
	allowed := "GET, HEAD"
	if s.router.Match(chi.NewRouteContext(), http.MethodPost, r.URL.Path) {
		allowed = http.MethodPost
	}
	w.Header().Set("Allow", allowed)
	sendError(w, r, refuse(http.StatusMethodNotAllowed, "Method not allowed", "this path takes %s", allowed))
}

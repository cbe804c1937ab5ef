package web

import (
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/tfkube/tfkube/translate"
	"github.com/tfkube/tfkube/translate/report"
)

// result is what a function of package translate returns.
type result interface{ Failed() bool }

// simulation returns the handler that answers with what call returns, in one of formats.
func simulation[T result](s *Server, call func(context.Context, translate.Root, translate.Options) T, formats report.Formats[T]) http.HandlerFunc {
	handle := func(w http.ResponseWriter, r *http.Request, body, answer *buffer) error {
		if r.ContentLength > int64(body.limit) {
			return body.tooLarge
		}
		if _, err := io.Copy(body, r.Body); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(r.Context(), s.limits.Time)
		defer cancel()

		status, mediaType := http.StatusOK, jsonType
		err := s.gate.inTurn(ctx, body.data.Len(), func() error {
			req, err := parseRequest(r, body.data.Bytes())
			if err != nil {
				return err
			}
			format, err := formats.Named(req.output)
			if err != nil {
				return err
			}
			root, options, err := req.input(s.limits)
			if err != nil {
				return err
			}
			outcome := call(ctx, root, options)
			if errors.Is(ctx.Err(), context.DeadlineExceeded) && outcome.Failed() {
				return overLimit(http.StatusUnprocessableEntity, "the request was not answered within the time limit of %s", s.limits.Time)
			}
			if outcome.Failed() {
				// YAML and text leave errors to a stream that HTTP does not have.
				status = http.StatusUnprocessableEntity
				format, _ = formats.Named(report.JSON)
			}
			mediaType = format.MediaType
			return format.Write(answer, outcome, report.Options{Live: req.Live, Provenance: req.Provenance, ToolVersion: s.version})
		})
		if err == nil {
			send(w, r, status, mediaType, answer.data.Bytes())
		}
		return err
	}

	bodyTooLarge := overLimit(http.StatusRequestEntityTooLarge, "the request exceeds the size limit of %d bytes", s.limits.BodyBytes)
	answerTooLarge := overLimit(http.StatusUnprocessableEntity, "the answer exceeds the size limit of %d bytes", s.limits.AnswerBytes)
	return func(w http.ResponseWriter, r *http.Request) {
		body := &buffer{gate: s.gate, limit: s.limits.BodyBytes, tooLarge: bodyTooLarge}
		defer body.release()
		answer := &buffer{gate: s.gate, limit: s.limits.AnswerBytes, tooLarge: answerTooLarge}
		defer answer.release()
		w.Header().Set("Cache-Control", "no-store")
		if err := handle(w, r, body, answer); err != nil {
			sendError(w, err)
		}
	}
}

// The state of the language server, which its parts share.
#ifndef CLEFC_LSP_SERVER_H
#define CLEFC_LSP_SERVER_H

#include "analysis.h"

typedef struct Server {
  const Commands *commands;
  json_t *documents; // {"text", "version", "checked", "blamed"}, by URI
  Analysis analysis;
  Bindings bindings;
  bool can_refresh_hints; // the editor can be told to ask for them again
  json_int_t requests_sent;
  json_t *waiting; // requests that wait for the analysis; a hover has its "sighting" and its "deadline"
  enum { STARTING, SERVING, SHUT_DOWN } phase;
} Server;

Task task_for(const Server *server, const char *uri, json_t *position);
const char *uri_in(const json_t *message);

// documents.c
void handle_notification(Server *server, const json_t *message);

// requests.c
void handle_request(Server *server, json_t *message);
// Answers the waiting requests that can be. Returns the milliseconds until the next must be, or -1.
int answer_waiting(Server *server);
void refresh_hints(Server *server);
// Refuses the one with this id, or all for NULL.
void refuse_waiting(Server *server, const json_t *id, int code, const char *reason);

#endif

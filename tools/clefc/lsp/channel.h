// JSON messages over a pipe, framed as the Language Server Protocol frames them.
#ifndef CLEFC_LSP_CHANNEL_H
#define CLEFC_LSP_CHANNEL_H

#include <jansson.h>
#include <stdbool.h>

typedef struct Channel {
  int descriptor;
  char *bytes; // read, and not yet taken
  size_t length;
  size_t capacity;
} Channel;

// Waits for more bytes. Returns false at the end.
bool channel_fill(Channel *channel);
// The next whole message, or NULL. One that is not a JSON object comes as JSON's null.
json_t *channel_take(Channel *channel);
void channel_close(Channel *channel);

// These take over the values that they are given, except an id.
void send_message(int descriptor, json_t *message);
void respond(json_t *id, json_t *result);
void respond_with_error(json_t *id, int code, const char *text);
void notify(const char *method, json_t *parameters);
void send_request(const char *method, json_int_t id);

enum {
  RPC_PARSE_ERROR = -32700,
  RPC_INVALID_REQUEST = -32600,
  RPC_METHOD_NOT_FOUND = -32601,
  RPC_NOT_INITIALISED = -32002,
  RPC_CANCELLED = -32800,
  RPC_CONTENT_MODIFIED = -32801,
};

// A member that is absent, or of another type, is "" or 0.
const char *text_at(const json_t *object, const char *key);
json_int_t integer_at(const json_t *object, const char *key);
// Adds to the list of that name, which is made if need be, and takes over the value.
void append_under(json_t *lists, const char *key, json_t *value);

#endif

#define _GNU_SOURCE
#include "channel.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16 };

bool channel_fill(Channel *channel) {
  if (channel->capacity - channel->length <= READ_SIZE) {
    size_t capacity = 2 * channel->capacity + READ_SIZE + 1;
    char *bytes = realloc(channel->bytes, capacity);
    if (!bytes) {
      return false;
    }
    channel->bytes = bytes;
    channel->capacity = capacity;
  }
  ssize_t count = read(channel->descriptor, channel->bytes + channel->length, READ_SIZE);
  channel->length += count > 0 ? (size_t)count : 0;
  channel->bytes[channel->length] = '\0';
  return count > 0 || (count < 0 && errno == EINTR);
}

json_t *channel_take(Channel *channel) {
  static const char header[] = "Content-Length:";
  static const char blank_line[] = "\r\n\r\n";
  const char *blank =
      channel->length ? memmem(channel->bytes, channel->length, blank_line, strlen(blank_line)) : NULL;
  if (!blank) {
    return NULL;
  }
  const char *field = strcasestr(channel->bytes, header);
  size_t size = field && field < blank ? strtoull(field + strlen(header), NULL, 10) : 0;
  size_t start = (size_t)(blank - channel->bytes) + strlen(blank_line);
  if (size > channel->length - start) {
    return NULL;
  }
  json_t *message = json_loadb(channel->bytes + start, size, JSON_ALLOW_NUL, NULL);
  channel->length -= start + size;
  memmove(channel->bytes, channel->bytes + start + size, channel->length + 1);
  if (!json_is_object(message)) {
    json_decref(message);
    return json_null();
  }
  return message;
}

void channel_close(Channel *channel) {
  close(channel->descriptor);
  free(channel->bytes);
  *channel = (Channel){.descriptor = -1};
}

void send_message(int descriptor, json_t *message) {
  char *text = json_dumps(message, JSON_COMPACT);
  if (text) {
    dprintf(descriptor, "Content-Length: %zu\r\n\r\n%s", strlen(text), text);
  }
  free(text);
  json_decref(message);
}

void respond(json_t *id, json_t *result) {
  send_message(STDOUT_FILENO, json_pack("{ss sO? so?}", "jsonrpc", "2.0", "id", id, "result", result));
}

void respond_with_error(json_t *id, int code, const char *text) {
  send_message(STDOUT_FILENO, json_pack("{ss sO? s{si ss}}", "jsonrpc", "2.0", "id", id, "error", "code",
                                        code, "message", text));
}

void notify(const char *method, json_t *parameters) {
  send_message(STDOUT_FILENO,
               json_pack("{ss ss so}", "jsonrpc", "2.0", "method", method, "params", parameters));
}

void send_request(const char *method, json_int_t id) {
  send_message(STDOUT_FILENO, json_pack("{ss sI ss}", "jsonrpc", "2.0", "id", id, "method", method));
}

const char *text_at(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

json_int_t integer_at(const json_t *object, const char *key) {
  return json_integer_value(json_object_get(object, key));
}

void append_under(json_t *lists, const char *key, json_t *value) {
  if (!json_object_get(lists, key)) {
    json_object_set_new(lists, key, json_array());
  }
  json_array_append_new(json_object_get(lists, key), value);
}

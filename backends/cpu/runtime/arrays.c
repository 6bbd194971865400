// The ways to fill a new array, and the constants that the compiler has laid out.
#include <string.h>

#include "object.h"

ClefArray *clef_new_string(const char *text, size_t length) {
  ClefArray *string = clef_new_array(CLEF_BYTES, (int64_t)length);
  memcpy(string->items, text, length);
  return string;
}

// The text stays C's own. NULL gives an empty string.
ClefArray *clef_string_from_c(const char *text) {
  return text ? clef_new_string(text, strlen(text)) : clef_new_string("", 0);
}

ClefArray *clef_copy_array(const ClefArray *original) {
  uint32_t shape = original->header.shape;
  ClefArray *array = clef_new_array(shape, original->length);
  memcpy(array->items, original->items, clef_shape_tag(shape) * (size_t)original->length);
  for (int64_t i = 0; clef_shape_pointers(shape) > 0 && i < array->length; i++) {
    ClefField *pointers = clef_item_pointers(array, i);
    for (size_t j = 0; j < clef_shape_pointers(shape); j++) {
      if (clef_is_stored(pointers[j].object)) {
        pointers[j].object->count++;
      }
    }
  }
  return array;
}

// Sets the pointer that is `offset` bytes into each item.
void clef_fill_with_static(ClefArray *array, int64_t offset, ClefObject *object) {
  for (int64_t i = 0; i < array->length; i++) {
    clef_item_pointers(array, i)[offset / CLEF_WORD].object = object;
  }
  object->count += (uint32_t)array->length;
}

// From the top down, so that memory beyond the stack's end is first touched at its guard.
void clef_clear_stack(char *memory, int64_t size) {
  for (size_t end = (size_t)size; end > 0;) {
    size_t step = end < CLEF_FIRST_ADDRESS ? end : CLEF_FIRST_ADDRESS;
    end -= step;
    memset(memory + end, 0, step);
  }
}

static void link_pointers(char *image, ClefField *pointers, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (clef_is_stored(pointers[i].object)) {
      pointers[i].object = (ClefObject *)(image + ((uintptr_t)pointers[i].object - CLEF_FIRST_ADDRESS));
    }
  }
}

// The image is a row of objects, which refer to each other by offsets past the first address.
void clef_link_image(char *image, int64_t size) {
  for (char *next = image; next < image + size;) {
    ClefObject *object = (ClefObject *)next;
    size_t words = clef_shape_words(object->shape);
    if (words > 0) {
      link_pointers(image, (ClefField *)(object + 1), clef_shape_pointers(object->shape));
    } else {
      ClefArray *array = (ClefArray *)object;
      for (int64_t i = 0; clef_shape_pointers(object->shape) > 0 && i < array->length; i++) {
        link_pointers(image, clef_item_pointers(array, i), clef_shape_pointers(object->shape));
      }
      words = clef_array_words(object->shape, array->length);
    }
    next += words * CLEF_WORD;
  }
}

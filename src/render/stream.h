// render/stream.h: a buffer of vertices or instances, and how they are laid out.
#pragma once
#include "base/memory.h"

#include <epoxy/gl.h>

typedef struct {
    GLint count;
    GLenum type; // a shader gets GL_UNSIGNED_INT as it is, and any other as floats
    bool normalised;
    size_t offset;
} Attribute;

typedef struct {
    GLuint array, buffer;
} Stream;

// `attributes` ends with zeros. `indices` is an element buffer, or 0.
Stream stream_make(size_t stride, GLuint divisor, const Attribute *attributes, GLuint indices);
void stream_free(Stream stream);
// It is left bound.
void stream_fill(Stream stream, const void *items, size_t size, GLenum usage);

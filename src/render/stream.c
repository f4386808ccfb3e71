#include "render/stream.h"

Stream stream_make(size_t stride, GLuint divisor, const Attribute *attributes, GLuint indices) {
    Stream stream;
    glGenVertexArrays(1, &stream.array);
    glGenBuffers(1, &stream.buffer);
    glBindVertexArray(stream.array);
    glBindBuffer(GL_ARRAY_BUFFER, stream.buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    for (GLuint i = 0; attributes[i].count; i++) {
        glEnableVertexAttribArray(i);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
        const void *offset = (const void *)attributes[i].offset;
        if (attributes[i].type == GL_UNSIGNED_INT)
            glVertexAttribIPointer(i, attributes[i].count, GL_UNSIGNED_INT, (GLsizei)stride,
                                   offset);
        else
            glVertexAttribPointer(i, attributes[i].count, attributes[i].type,
                                  attributes[i].normalised, (GLsizei)stride, offset);
        glVertexAttribDivisor(i, divisor);
    }
    return stream;
}

void stream_free(Stream stream) {
    glDeleteVertexArrays(1, &stream.array);
    glDeleteBuffers(1, &stream.buffer);
}

void stream_fill(Stream stream, const void *items, size_t size, GLenum usage) {
    glBindVertexArray(stream.array);
    glBindBuffer(GL_ARRAY_BUFFER, stream.buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, items, usage);
}

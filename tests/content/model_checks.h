// content/model_checks.h: what must hold for any bytes that are read as a model.
#pragma once
#include "support/support.h"

// Either they are refused with a reason, or they are a model that can be drawn, posed and written.
// Returns which.
static inline bool assert_read_safely(Slice bytes) {
    Model model, again;
    Error error = {""};
    if (!model_read(bytes, &model, &error)) {
        assert_true(error.message[0]);
        return false;
    }
    size_t triangles = 0;
    VEC_EACH (part, &model.parts) {
        assert_true(part->level < model.levels.count);
        triangles += part->triangles;
    }
    assert_int_equal(3 * triangles, model.indices.count);
    VEC_EACH (index, &model.indices)
        assert_true(*index < model.vertices.count);
    VEC_EACH (animation, &model.animations)
        for (uint32_t joint = 0; joint < model.joints; joint++)
            assert_true(isfinite(affine_determinant(model_pose(&model, animation, 1, joint))));
    Buffer written = {0}, rewritten = {0};
    model_write(&model, &written);
    assert_ok(model_read(buffer_slice(&written), &again, &error), &error);
    model_write(&again, &rewritten);
    assert_int_equal(written.count, rewritten.count);
    assert_true(memcmp(written.items, rewritten.items, written.count) == 0);
    VEC_FREE(&written);
    VEC_FREE(&rewritten);
    model_free(&again);
    model_free(&model);
    return true;
}

// content/bundle.h: the files of some content, written for one who has earlier content.
#pragma once
#include "content/content.h"

enum { BUNDLE_LIMIT = 64 << 20 };
typedef enum { BUNDLE_EVERYTHING, BUNDLE_NO_SCRIPTS } BundleKind;

// Only what differs from `before` is spelled out.
void bundle_write(const Content *before, const Content *now, BundleKind kind, Buffer *out);
// That is these two: the head, and then each file. `bytes` is NULL if they are as before.
void bundle_put_head(const Content *now, Buffer *out);
void bundle_put_file(Slice path, Slice pack, const Slice *bytes, Buffer *out);
// Checks it all as if it came from disk. The result does not depend on `before` living on.
Content *bundle_read(const Schema *schema, const Content *before, Slice bundle, Error *error);

// Materials, and the textures of their base colours.
#include "base/os.h"
#include "import/gltf_parts.h"

#include <stb_image.h>

enum { STAND_IN_SIDE = 32, STAND_IN_SQUARE = 8 };

static bool decode(Slice bytes, Image *image, Error *error) {
    if (bytes.size < 2 || memcmp(bytes.bytes, "\xff\xd8", 2) != 0)
        return image_decode(bytes, image, error);
    const stbi_uc *jpeg = (const stbi_uc *)bytes.bytes;
    int width = 0, height = 0;
    if (stbi_info_from_memory(jpeg, (int)bytes.size, &width, &height, NULL) &&
        (MAX(width, height) > IMAGE_SIDE_LIMIT || width * height > IMAGE_PIXEL_LIMIT))
        return error_set(error, "%dx%d is too large", width, height);
    stbi_uc *pixels =
        stbi_load_from_memory(jpeg, (int)bytes.size, &width, &height, NULL, sizeof(Pixel));
    if (!pixels)
        return error_set(error, "not a readable JPEG: %s", stbi_failure_reason());
    *image =
        (Image){width, height, memory_copy(pixels, (size_t)width * (size_t)height * sizeof(Pixel))};
    stbi_image_free(pixels);
    return true;
}

// Assimp keeps a string as its length, and then its bytes and a NUL.
static const char *material_text(const struct aiMaterial *material, const char *key,
                                 unsigned semantic) {
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        const struct aiMaterialProperty *property = material->mProperties[i];
        if (property->mType == aiPTI_String && property->mSemantic == semantic &&
            strcmp(property->mKey.data, key) == 0)
            return property->mData + sizeof(uint32_t);
    }
    return "";
}

// `source` is a URI, or a star and the number of an image that is inside the file.
static bool read_image(const GltfFile *file, const char *source, Image *image, Error *error) {
    size_t number = *source == '*' ? strtoul(source + 1, NULL, 10) : SIZE_MAX;
    if (number < file->scene->mNumTextures) {
        const struct aiTexture *inside = file->scene->mTextures[number];
        return decode((Slice){(const char *)inside->pcData, inside->mWidth}, image, error);
    }
    char *path = gltf_path_of(file, source);
    Buffer bytes = {0};
    bool ok = ((path && os_path_kind(path) == PATH_FILE) || error_set(error, "missing")) &&
              os_read_file(path, &bytes, error) && decode(buffer_slice(&bytes), image, error);
    VEC_FREE(&bytes);
    free(path);
    return ok;
}

static Image stand_in(void) {
    Image image = {STAND_IN_SIDE, STAND_IN_SIDE, NEW_ARRAY(Pixel, STAND_IN_SIDE * STAND_IN_SIDE)};
    for (int i = 0; i < STAND_IN_SIDE * STAND_IN_SIDE; i++) {
        uint8_t grey =
            (i / STAND_IN_SQUARE ^ i / STAND_IN_SIDE / STAND_IN_SQUARE) & 1 ? 0xb6 : 0xd1;
        image.pixels[i] = (Pixel){grey, grey, grey, 0xff};
    }
    return image;
}

typedef struct {
    GltfSurfaces *surfaces;
    const GltfFile *file;
    const char *stem;
    Names names; // of the textures
} Painter;

static const GltfTexture *texture_of(Painter *painter, const struct aiMaterial *material,
                                     const Json *reference) {
    GltfSurfaces *surfaces = painter->surfaces;
    const Json *number = json_object_object_get(reference, "index");
    const Json *image = gltf_lookup(
        painter->file, "images",
        json_object_object_get(gltf_lookup(painter->file, "textures", number), "source"));
    uint64_t place = table_number(&surfaces->by_image, key_of((uintptr_t)image));
    if (place)
        return &surfaces->textures.items[place - 1];
    const char *source = material_text(material, _AI_MATKEY_TEXTURE_BASE, aiTextureType_DIFFUSE),
               *title = json_object_get_string(json_object_object_get(image, "name"));
    char *path = *source == '*' ? NULL : gltf_path_of(painter->file, source);
    Slice wanted = title ? slice_of(title) : path ? draft_stem(path) : slice_of("");
    GltfTexture texture = {.name =
                               string_format("textures/%s/%s", painter->stem,
                                             draft_fresh_name(&painter->names, wanted, "texture"))};
    Error error;
    if (!read_image(painter->file, source, &texture.image, &error)) {
        texture.image = stand_in();
        texture.fault = *source && *source != '*'
                            ? string_format("%s: %s", path ? path : source, error.message)
                            : string_format("the image of texture %d: %s",
                                            json_object_get_int(number), error.message);
    }
    free(path);
    VEC_PUSH(&surfaces->textures, texture);
    table_set_number(&surfaces->by_image, key_of((uintptr_t)image), surfaces->textures.count);
    return &surfaces->textures.items[surfaces->textures.count - 1];
}

static Vec3 vector_of(const Json *object, const char *key, double fallback) {
    Vec3 vector;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        vector.on[axis] =
            gltf_number(gltf_item(json_object_object_get(object, key), axis), fallback);
    return vector;
}

static GltfMaterial read_material(Painter *painter, const struct aiMaterial *own) {
    struct aiString name = {0};
    strncat(name.data, material_text(own, "?mat.name", 0), sizeof name.data - 1);
    const Json *json =
        gltf_item(json_object_object_get(painter->file->json, "materials"), gltf_number_of(&name));
    const Json *base = json_object_object_get(json, "pbrMetallicRoughness"),
               *reference = json_object_object_get(base, "baseColorTexture"),
               *transform = json_object_object_get(json_object_object_get(reference, "extensions"),
                                                   "KHR_texture_transform");
    const char *alpha = json_object_get_string(json_object_object_get(json, "alphaMode"));
    double set = gltf_number(json_object_object_get(transform, "texCoord"),
                             gltf_number(json_object_object_get(reference, "texCoord"), 0));
    double degrees = fmod(gltf_number(json_object_object_get(transform, "rotation"), 0), 2 * M_PI) /
                     RADIANS_PER_DEGREE;
    return (GltfMaterial){
        .part = {.texture = reference ? texture_of(painter, own, reference)->name : NULL,
                 .two_sided = json_object_get_boolean(json_object_object_get(json, "doubleSided")),
                 .cutout = reference && alpha && strcmp(alpha, "OPAQUE") != 0},
        .color = vector_of(base, "baseColorFactor", 1),
        .uv_set = (unsigned)CLAMP(set, 0, AI_MAX_NUMBER_OF_TEXTURECOORDS - 1),
        .uv_transform =
            affine_multiply(affine_move(vector_of(transform, "offset", 0)),
                            affine_multiply(affine_turn(vec3(0, 0, -degrees)),
                                            affine_scale(vector_of(transform, "scale", 1))))};
}

void gltf_surfaces_read(GltfSurfaces *surfaces, const GltfFile *file, const char *stem) {
    Painter painter = {surfaces, file, .stem = stem};
    for (unsigned i = 0; i < file->scene->mNumMaterials; i++) {
        GltfMaterial material = read_material(&painter, file->scene->mMaterials[i]);
        VEC_PUSH(&surfaces->materials, material);
    }
    names_free(&painter.names);
}

void gltf_surfaces_free(GltfSurfaces *surfaces) {
    VEC_EACH (texture, &surfaces->textures) {
        free(texture->name);
        free(texture->image.pixels);
        free(texture->fault);
    }
    VEC_FREE(&surfaces->textures);
    VEC_FREE(&surfaces->materials);
    table_free(&surfaces->by_image);
}

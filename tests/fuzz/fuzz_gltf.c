// Any glTF or GLB file is a model or an error.
#include "fuzz/target.h"
#include "import/art.h"

static void try_input(Slice input) {
    Draft draft = {0};
    Json *report = json_object_new_object();
    gltf_format.read_art(fuzz_file("a.gltf", input), "a", &draft, report, &(Error){""});
    draft_free(&draft);
    json_object_put(report);
}

static void sow(Seeds *seeds) {
    seeds_add_text(
        seeds,
        "{'asset': {'version': '2.0'}, 'buffers': [{'byteLength': 36, 'uri': 'data:application/"
        "octet-stream;base64,AAAAAAAAgD8AAAAAAACAPwAAAAAAAAAAAAAAAAAAAAAAAIA/'}], "
        "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'accessors': ["
        "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}, "
        "{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'}, "
        "{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'VEC3'}], "
        "'materials': [{'alphaMode': 'MASK', 'pbrMetallicRoughness': {'baseColorFactor': "
        "[1, 0, 0, 1], 'baseColorTexture': {'index': 0}}}], 'textures': [{'source': 0}], "
        "'images': [{'uri': 'a%20b.png'}], "
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}], "
        "'animations': [{'name': 'rise', 'samplers': [{'input': 1, 'output': 2}], "
        "'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}]}], "
        "'nodes': [{'children': [1], 'scale': [1, 2, 1]}, {'name': 'a', 'mesh': 0}], "
        "'scenes': [{'nodes': [0]}]}");
    Buffer *glb = seeds_add(seeds);
    Slice text = buffer_slice(&seeds->items[0]);
    buffer_print(glb, "glTF");
    buffer_append(glb, (uint32_t[]){2, (uint32_t)text.size + 20, (uint32_t)text.size}, 12);
    buffer_print(glb, "JSON%.*s", SLICE_PRINT(text));
}

DEFINE_TARGET(gltf);

#include "support/meadow.h"

const char *meadow_pack(const char *more) {
    test_file("meadow/pack.json", "{\"name\": \"meadow\", \"depends\": [\"planet\"]}");
    test_file("meadow/worlds/meadow.json", "{\"inherits\": \"planet\", \"land\": \"meadow\"}");
    test_file("meadow/biomes/meadow.json",
              "{\"title\": \"Meadow\", \"top\": \"grass\", \"soil\": \"soil\"}");
    char *land = string_format(
        "{\"stone\": \"stone\", \"water\": \"water\", \"biomes\": [\"meadow\"], \"land_bias\": 1,"
        " \"features\": [\"things/lone_oaks\", \"things/rocks\"]%s}",
        more);
    test_file("meadow/lands/meadow.json", land);
    free(land);
    return test_path("meadow");
}

Scenario meadow_start(void) {
    static Content *content;
    Error error;
    assert_ok(content = content ? content : test_content_with(meadow_pack(""), &error), &error);
    return scenario_start(content, "meadow");
}

const char *block_at(Scenario *world, int x, int y, int z) {
    return text_at(run(world, "block %d %d %d", x, y, z), "block");
}

int count_tagged(Scenario *world, const char *tag) {
    return (int)json_object_array_length(json_get(run(world, "find %s", tag), "entities"));
}

void put_at(Scenario *world, int entity, double x, double y, double z) {
    run(world, "set %d {\"place\": {\"position\": [%.3f, %.3f, %.3f]}}", entity, x, y, z);
}

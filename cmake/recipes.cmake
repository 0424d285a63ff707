# Writes the source of shipped_recipe() from src/lab/recipes.
function(topicsmith_embed_recipes output)
  file(GLOB recipes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/lab/recipes/*.toml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recipes})
  foreach(recipe IN LISTS recipes)
    cmake_path(GET recipe STEM name)
    file(READ ${recipe} text)
    string(APPEND cases "  if (name == \"${name}\") return R\"toml(${text})toml\";\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "topicsmith/lab/recipe.h"

std::string_view topicsmith::shipped_recipe(std::string_view name) {
@cases@  return {};
}
]])
endfunction()

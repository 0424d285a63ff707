foreach(name IN ITEMS pass_bench search_bench typed_bench layout_bench fma_peak)
  add_executable(topicsmith_${name} ${name}.cpp)
  target_link_libraries(topicsmith_${name} PRIVATE topicsmith::topicsmith fmt::fmt)
endforeach()

# It is compiled once per instruction set, as the kernels are.
set_target_properties(topicsmith_fma_peak PROPERTIES UNITY_BUILD OFF)
target_include_directories(topicsmith_fma_peak PRIVATE .)
target_link_libraries(topicsmith_fma_peak PRIVATE hwy::hwy)
target_compile_definitions(topicsmith_fma_peak PRIVATE $<TARGET_PROPERTY:topicsmith_kernels,COMPILE_DEFINITIONS>)

add_executable(topicsmith_encoder_bench encoder_bench.cpp)
target_link_libraries(topicsmith_encoder_bench PRIVATE topicsmith::encoder fmt::fmt)

find_package(Boost 1.74 REQUIRED CONFIG)

add_library(topicsmith_server STATIC change_queue.cpp download.cpp heavy_calls.cpp http.cpp job.cpp kept_files.cpp kept_work.cpp
            own_folder.cpp refusal.cpp served_workspace.cpp upload_calls.cpp uploads.cpp workbench.cpp
            workspace_state.cpp)
target_include_directories(topicsmith_server INTERFACE ${PROJECT_SOURCE_DIR}/apps)
target_include_directories(topicsmith_server SYSTEM PRIVATE ${Boost_INCLUDE_DIRS})
target_link_libraries(topicsmith_server PRIVATE topicsmith::topicsmith fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
target_compile_options(topicsmith_server PRIVATE ${TOPICSMITH_LITTLE_OPTIMISED})
set_source_files_properties(http.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # Asio is slow to compile

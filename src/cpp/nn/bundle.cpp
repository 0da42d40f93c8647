#include "nn/bundle.h"

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace fishcore {
namespace {

constexpr std::string_view kFirstLine = "fishcore weights 1";

// Removes the text up to `end`, and that too.
std::string take(std::string_view& text, char end) {
    const std::string_view word = text.substr(0, text.find(end));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    return std::string(word);
}

}  // namespace

Bundle::Bundle(std::string_view bytes) {
    std::string_view rest = bytes;
    if (take(rest, '\n') != kFirstLine) throw std::runtime_error("this is not version 1 of fishcore's weights");
    std::size_t offset = 0;
    while (!rest.empty() && rest.front() != '\n' && offset <= bytes.size()) {
        const std::string name = take(rest, ' ');
        const Array& array = arrays_[name] = {take(rest, ' '), take(rest, '\n'), offset};
        std::size_t size = array.type == "int16" ? 2 : 4;
        for (std::string_view shape = array.shape; !shape.empty();)
            size *= std::strtoul(take(shape, 'x').c_str(), nullptr, 10);
        offset += std::min(size, bytes.size());
    }
    if (rest.size() != offset + 1) throw std::runtime_error("the weights are not as long as their header says");
    numbers_ = rest.data() + 1;
}

Bundle Bundle::from_file(const std::string& path) {
    const auto close = [](std::FILE* file) { static_cast<void>(std::fclose(file)); };
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
    if (!file) throw std::runtime_error("cannot open the weights in " + path);
    const auto bytes = std::make_shared<std::string>();
    for (int byte = 0; (byte = std::getc(file.get())) != EOF;) bytes->push_back(static_cast<char>(byte));
    Bundle bundle(*bytes);
    bundle.file_ = bytes;
    return bundle;
}

Bundle Bundle::built_in(std::string_view bytes, [[maybe_unused]] const char* variable) {
#if defined(FISHCORE_DEVELOP)
    if (const char* path = std::getenv(variable)) return from_file(path);
#endif
    return Bundle(bytes);
}

std::string Bundle::shape_of(std::size_t rows, int columns) {
    return std::to_string(rows) + "x" + std::to_string(columns);
}

const char* Bundle::find(const std::string& name, const char* type, const std::string& shape) const {
    const auto found = arrays_.find(name);
    if (found == arrays_.end() || found->second.type != type || found->second.shape != shape)
        throw std::runtime_error("the weights lack " + name + " as " + type + " " + shape);
    return numbers_ + found->second.offset;
}

}  // namespace fishcore

// A file of weights: a header in plain text, and then the numbers of each array in turn, least significant byte first.
//
//     fishcore weights 1
//     two.hidden.weights int16 64x144
//     two.hidden.biases int32 64
//     (an empty line)
#pragma once

#include <cstring>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "nn/layer.h"

namespace fishcore {

// CMake builds these in from play/play.weights and solve/proof.weights.
std::string_view play_weights();
std::string_view proof_weights();

// Every method throws std::runtime_error for a file that does not fit.
class Bundle {
  public:
    static Bundle from_file(const std::string& path);
    // A development build takes the file that the environment variable names, if it is set.
    static Bundle built_in(std::string_view bytes, const char* variable);

    bool has(const std::string& name) const { return arrays_.contains(name); }

    template <class Item, std::size_t Size>
    void read(const std::string& name, std::array<Item, Size>& items, int columns = 0) const {
        const std::string shape = columns == 0 ? std::to_string(Size) : shape_of(Size / columns, columns);
        std::memcpy(items.data(), find(name, kTypeName<Item>, shape), sizeof items);
    }

    // The file has a row of weights for each output.
    template <int In, int Out>
    void read(const std::string& name, Layer<In, Out>& layer) const {
        read(name + ".biases", layer.biases);
        const char* rows = find(name + ".weights", "int16", shape_of(Out, In));
        for (int out = 0; out < Out; ++out) {
            for (int in = 0; in < In; in += 2, rows += 4) std::memcpy(&layer.weights[in * Out + 2 * out], rows, 4);
        }
    }
    template <int In>
    void read(const std::string& name, Outputs<In>& outputs) const {
        read(name, outputs.each.data(), outputs.each.size());
    }
    template <int In>
    void read(const std::string& name, Output<In>* outputs, std::size_t size = 1) const {
        const char* biases = find(name + ".biases", "int32", std::to_string(size));
        const char* rows = find(name + ".weights", "int16", shape_of(size, In));
        for (std::size_t k = 0; k < size; ++k) {
            std::memcpy(&outputs[k].bias, biases + 4 * k, 4);
            std::memcpy(outputs[k].weights.data(), rows + k * 2 * In, sizeof outputs[k].weights);
        }
    }

  private:
    struct Array {
        std::string type;
        std::string shape;
        std::size_t offset;  // from the end of the header
    };

    template <class Item>
    static constexpr const char* kTypeName = std::is_floating_point_v<Item> ? "float32"
                                             : sizeof(Item) == 2            ? "int16"
                                                                            : "int32";

    explicit Bundle(std::string_view bytes);

    static std::string shape_of(std::size_t rows, int columns);
    const char* find(const std::string& name, const char* type, const std::string& shape) const;

    std::shared_ptr<const std::string> file_;  // null for built-in bytes, which need no copy
    const char* numbers_;
    std::map<std::string, Array> arrays_;
};

}  // namespace fishcore

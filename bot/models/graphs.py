"""Turn the hub's transformer weights into ONNX graphs, so that schools need no PyTorch.

Each graph reads one sequence of word vectors. With no batches there are no masks or padding,
and a score never depends on what else was scored with it.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Weights = Mapping[str, NDArray[Any]]

HEADS = 12
LAYERS = 12
GIST_LAYER = 8
RUNTIME_OPS = "com.microsoft"


class _Graph:
    """The layers that BERT and DeBERTa have in common."""

    def __init__(self, weights: Weights, epsilon: float, *, quantise: bool) -> None:
        self._weights = weights
        self._quantise = quantise
        self._epsilon = epsilon
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def weight(self, name: str) -> NDArray[np.float32]:
        return self._weights[name].astype(np.float32)

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        output = f"n{len(self._nodes)}"
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, value: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(value, f"c{len(self._constants)}"))
        return self._constants[-1].name

    def exact_dense(self, values: str, name: str) -> str:
        product = self.op("MatMul", values, self.weight(f"{name}.weight").T)
        return self.op("Add", product, self.weight(f"{name}.bias"))

    def dense(self, values: str, name: str) -> str:
        if not self._quantise:
            return self.exact_dense(values, name)
        matrix = self.weight(f"{name}.weight").T
        scales = np.abs(matrix).max(axis=0).clip(1e-9) / 63  # Past 7 bits, AVX2 sums overflow.
        codes = np.rint(matrix / scales).astype(np.int8)
        bias = self.weight(f"{name}.bias")
        return self.op("DynamicQuantizeMatMul", values, codes, scales, "", bias, domain=RUNTIME_OPS)

    def norm(self, values: str, name: str) -> str:
        gain, bias = self.weight(f"{name}.LayerNorm.weight"), self.weight(f"{name}.LayerNorm.bias")
        return self.op("LayerNormalization", values, gain, bias, epsilon=self._epsilon)

    def gelu(self, values: str) -> str:
        return self.op("Gelu", values, domain=RUNTIME_OPS)

    def first_token(self, values: str) -> str:
        return self.op("Gather", values, np.array([0]), axis=1)

    def attend(self, *query_key_value_bias: str, scale: float = 0) -> str:
        query, key, value, *bias = query_key_value_bias
        inputs = (query, key, value, *(("", "", *bias) if bias else ()))
        return self.op(
            "MultiHeadAttention", *inputs, domain=RUNTIME_OPS, num_heads=HEADS, scale=float(scale)
        )

    def finish_layer(self, hidden: str, attended: str, layer: str) -> str:
        attended = self.dense(attended, f"{layer}.attention.output.dense")
        hidden = self.norm(self.op("Add", attended, hidden), f"{layer}.attention.output")
        wide = self.gelu(self.dense(hidden, f"{layer}.intermediate.dense"))
        narrow = self.dense(wide, f"{layer}.output.dense")
        return self.norm(self.op("Add", narrow, hidden), f"{layer}.output")

    def model(self, output: str) -> onnx.ModelProto:
        inputs = [
            helper.make_tensor_value_info("words", TensorProto.FLOAT, [1, "length", "width"]),
            helper.make_tensor_value_info("positions", TensorProto.INT64, ["length"]),
        ]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "encoder", inputs, outputs, self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_OPS, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)


def _bert(graph: _Graph, prefix: str, first_position: int, *, only_first: bool) -> str:
    places = graph.weight(f"{prefix}embeddings.position_embeddings.weight")[first_position:]
    places += graph.weight(f"{prefix}embeddings.token_type_embeddings.weight")[0]
    hidden = graph.op("Add", "words", graph.op("Gather", places, "positions"))
    hidden = graph.norm(hidden, f"{prefix}embeddings")
    for number in range(LAYERS):
        layer = f"{prefix}encoder.layer.{number}"
        key = graph.dense(hidden, f"{layer}.attention.self.key")
        value = graph.dense(hidden, f"{layer}.attention.self.value")
        if only_first and number == LAYERS - 1:
            hidden = graph.first_token(hidden)
        query = graph.dense(hidden, f"{layer}.attention.self.query")
        hidden = graph.finish_layer(hidden, graph.attend(query, key, value), layer)
    return hidden


def embedder(weights: Weights) -> onnx.ModelProto:
    """BERT with mean pooling: a text's meaning as a vector."""
    graph = _Graph(weights, epsilon=1e-12, quantise=True)
    hidden = _bert(graph, "", first_position=0, only_first=False)
    return graph.model(graph.op("ReduceMean", hidden, axes=[1]))


def ranker(weights: Weights) -> onnx.ModelProto:
    """XLM-RoBERTa with one output: how well a passage answers a question."""
    graph = _Graph(weights, epsilon=1e-5, quantise=True)
    hidden = _bert(graph, "roberta.", first_position=2, only_first=True)
    pooled = graph.op("Tanh", graph.exact_dense(hidden, "classifier.dense"))
    return graph.model(graph.exact_dense(pooled, "classifier.out_proj"))


def _distance_buckets() -> NDArray[np.int64]:
    """For each pair of positions, DeBERTa's row for their distance: exact near, coarse far."""
    distance = np.subtract.outer(np.arange(512), np.arange(512))
    far = np.ceil(np.log(np.abs(distance).clip(128) / 128) / math.log(511 / 128) * 127) + 128
    bucket = np.where(np.abs(distance) <= 128, distance, far * np.sign(distance))
    return np.asarray((bucket + 256).clip(0, 511), np.int64)


def entailer(weights: Weights) -> onnx.ModelProto:
    """DeBERTa v3 with three outputs: entailment, neutral and contradiction."""
    graph = _Graph(weights, epsilon=1e-7, quantise=False)  # Integers change its answers.
    op, scale = graph.op, 1 / math.sqrt(3 * 64)

    table = graph.weight("deberta.encoder.rel_embeddings.weight")
    table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + 1e-7)
    table = table * graph.weight("deberta.encoder.LayerNorm.weight")
    table += graph.weight("deberta.encoder.LayerNorm.bias")

    # A short text uses few of the 512 distances, so only those are multiplied.
    buckets = op("Gather", op("Gather", _distance_buckets(), "positions"), "positions", axis=1)
    lowest, highest = (op(kind, buckets, keepdims=0) for kind in ("ReduceMin", "ReduceMax"))
    used = op("Range", lowest, op("Add", highest, np.array(1)), np.array(1))
    by_query = op("Expand", op("Sub", buckets, lowest), np.array([1, HEADS, 1, 1]))
    by_key = op("Transpose", by_query, perm=[0, 1, 3, 2])

    def against_distances(content: str, projection: str, index: str) -> str:
        rows = table @ graph.weight(f"{projection}.weight").T + graph.weight(f"{projection}.bias")
        rows = (rows * scale).reshape(512, HEADS, -1).transpose(1, 0, 2)
        columns = op("Transpose", op("Gather", rows, used, axis=1), perm=[0, 2, 1])
        heads = op("Reshape", content, np.array([1, 0, HEADS, -1]))
        scores = op("MatMul", op("Transpose", heads, perm=[0, 2, 1, 3]), columns)
        return op("GatherElements", scores, index, axis=3)

    hidden = graph.norm("words", "deberta.embeddings")
    for number in range(LAYERS):
        layer = f"deberta.encoder.layer.{number}"
        names = [f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value")]
        query, key, value = (graph.dense(hidden, name) for name in names)
        reverse = op("Transpose", against_distances(key, names[0], by_key), perm=[0, 1, 3, 2])
        bias = op("Add", against_distances(query, names[1], by_query), reverse)
        attended = graph.attend(query, key, value, bias, scale=scale)
        if number == LAYERS - 1:
            hidden, attended = graph.first_token(hidden), graph.first_token(attended)
        hidden = graph.finish_layer(hidden, attended, layer)
    pooled = graph.gelu(graph.exact_dense(hidden, "pooler.dense"))
    return with_gist(graph.model(op("Softmax", graph.exact_dense(pooled, "classifier"))))


def with_gist(model: onnx.ModelProto) -> onnx.ModelProto:
    """A second output: the mean of a middle layer, which has yet to specialise in entailment."""
    norms = [node.output[0] for node in model.graph.node if node.op_type == "LayerNormalization"]
    layer = norms[2 * GIST_LAYER]  # The words have one, and each layer two.
    model.graph.node.append(helper.make_node("ReduceMean", [layer], ["gist"], axes=[1]))
    model.graph.output.append(helper.make_tensor_value_info("gist", TensorProto.FLOAT, None))
    return model

import type { Value } from './graph.ts'
import { Transformer } from './transformer.ts'

const EPSILON = 1e-12

/** Which passages are near outlasts the rounding. Whether a claim follows does not. */
class RoughTransformer extends Transformer {
  override dense(name: string, input: Value): Value {
    const products = this.roughProducts(input, this.weight(`${name}.weight`))
    return this.op('Add', [products, this.weight(`${name}.bias`)])
  }
}

/** BERT, from `tokens` and their `positions` to a vector for each token. */
export function bert(safetensors: string): Buffer {
  const graph = new RoughTransformer(safetensors, EPSILON)
  const embedded = graph.op('Sum', [
    graph.rowsOf('embeddings.word_embeddings.weight', graph.input('tokens')),
    graph.rowsOf('embeddings.position_embeddings.weight', graph.input('positions')),
    graph.rowsOf('embeddings.token_type_embeddings.weight', graph.integers(0)),
  ])
  let state = graph.normalised('embeddings.LayerNorm', embedded)
  for (const layer of graph.layersUnder('encoder')) {
    const project = (part: string): string => graph.byHead(`${layer}.attention.self.${part}`, state)
    const scores = graph.products(project('query'), project('key'))
    state = graph.attended(layer, state, scores, 1, project('value'))
  }
  return graph.finish(state)
}

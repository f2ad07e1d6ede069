using UnityEngine;

namespace Sortie {

// Reads a Solid's asset. Each throws SortieException, with the remedy, for one that it cannot read.
interface IAssets {
  Vector3[] Vertices(object mesh);
  int[] Triangles(object mesh);
  // From 0 to 1, by z and then by x.
  float[,] Heights(object terrain);
}

}  // namespace Sortie

using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Sortie.Editor")]
[assembly: InternalsVisibleTo("Sortie.Tests")]

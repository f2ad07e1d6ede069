// Prints a line for each public member of Sortie.cs, with which it is compiled.
using System;
using System.Linq;
using System.Reflection;

static class Members
{
    const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static |
                             BindingFlags.DeclaredOnly;

    static string Detail(MemberInfo member)
    {
        if (member is FieldInfo field && field.IsLiteral) return " = " + field.GetRawConstantValue();
        if (!(member is MethodBase method)) return "";
        return string.Concat(method.GetParameters().Select(
            it => " " + it.Name + (it.IsOptional ? "=" + it.RawDefaultValue : "")));
    }

    static void Main()
    {
        foreach (Type type in typeof(Members).Assembly.GetExportedTypes())
        {
            foreach (MemberInfo member in type.GetMembers(Own))
                Console.WriteLine(type.FullName + ": " + member + Detail(member));
        }
    }
}

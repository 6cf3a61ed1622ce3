"""The interface of cython_kernels/. Elements cross it as ``bytes``."""

from collections.abc import Callable, Iterable, Sequence

MAX_PRIME_BITS: int
MAX_SMALL_DEGREE: int
MAX_ELEMENT_WORDS: int
TUNED: bool
AVX512: bool

def collect_on_main_thread_only(phase: str, info: dict[str, int]) -> None: ...

class Kernel: ...

# Fields

class Field(Kernel):
    below: Field | None
    characteristic: int
    order: int
    size: int
    count: int
    degree: int
    zero: bytes
    one: bytes
    def pack(self, coordinates: Iterable[int]) -> bytes: ...
    def unpack(self, a: bytes) -> list[int]: ...
    def add(self, a: bytes, b: bytes) -> bytes: ...
    def sub(self, a: bytes, b: bytes) -> bytes: ...
    def mul(self, a: bytes, b: bytes) -> bytes: ...
    def neg(self, a: bytes) -> bytes: ...
    def inv(self, a: bytes) -> bytes: ...

class PrimeField(Field):
    def __init__(self, p: int, tuned: bool = ...) -> None: ...

class SmallField(Field):
    m: int
    def __init__(self, p: int, modulus: Iterable[int], tuned: bool = ...) -> None: ...

class ExtensionField(Field):
    def __init__(self, below: Field, tail: Sequence[bytes]) -> None: ...

class CountingField(Field):
    inner: Field
    def __init__(self, inner: Field) -> None: ...
    def take_counts(self) -> list[int]: ...

# Maps

class Map(Kernel):
    def __call__(self, a: bytes) -> bytes: ...

class Inverse(Map):
    def __init__(self, F: Field) -> None: ...

class Conjugate(Map):
    def __init__(self, F: Field) -> None: ...

class Frobenius(Map):
    def __init__(self, F: Field, j: int, images: Iterable[bytes]) -> None: ...

class HalfTrace(Map):
    def __init__(self, F: Field) -> None: ...

class Endomorphism(Map):
    def __init__(self, F: Field, cx: bytes, cy: bytes, frobenius: Map | None = None) -> None: ...

class Embedding(Map):
    def __init__(self, K: Field, F: Field, constants: Sequence[bytes]) -> None: ...

class Power(Map):
    def __init__(self, group: Units, n: int, window: int) -> None: ...

class TracePower(Map):
    def __init__(self, K: Field, n: int) -> None: ...

class LucasPower(Map):
    def __init__(self, F: Field, n: int) -> None: ...

class Program(Map):
    def __init__(
        self, F: Field, instructions: Sequence[tuple[Map | None, int, int, int]], result: int
    ) -> None: ...

# Groups

class Digits(Kernel):
    count: int
    radix: int
    window: int
    largest: int
    length: int
    weight: int
    def __init__(self, scalars: Sequence[int], radix: int, window: int, signed: bool) -> None: ...
    def row(self, j: int) -> list[int]: ...

class Group(Kernel):
    field: Field
    radix: int
    signed: bool
    identity: bytes
    def add(self, a: bytes, b: bytes) -> bytes: ...
    def neg(self, a: bytes) -> bytes: ...
    def combine(
        self,
        points: Sequence[bytes],
        scalars: Sequence[int],
        window: int,
        endomorphism: Map | None = None,
    ) -> bytes: ...

class Table(Kernel):
    def __init__(self, group: Group, points: Sequence[bytes], window: int) -> None: ...
    def combine(self, scalars: Sequence[int]) -> bytes: ...

class Units(Group):
    def __init__(self, F: Field, inverse: Map | None = None, cube: Map | None = None) -> None: ...

class Torus(Units):
    def __init__(self, F: Field, inverse: Map) -> None: ...

class Cyclotomic(Units):
    def __init__(self, F: Field, inverse: Map) -> None: ...
    @staticmethod
    def fits(F: Field) -> bool: ...

class Weierstrass(Group):
    def __init__(self, F: Field, invariants: Sequence[bytes]) -> None: ...

class ProjectiveCurve(Weierstrass): ...
class ShortCurve(ProjectiveCurve): ...
class SupersingularCurve(ProjectiveCurve): ...
class BinaryCurve(SupersingularCurve): ...
class TernaryCurve(SupersingularCurve): ...

class Jacobian(Group):
    genus: int
    def __init__(self, F: Field, f: Sequence[bytes], h: bytes) -> None: ...

class BinaryJacobian(Jacobian): ...

# Loops. Each checks at run time that its groups and maps are of the class that it needs.

class Loop(Kernel):
    field: Field

class Pairing(Kernel):
    loop: Loop
    power: Map | None
    embedding: Map | None
    swap: bool
    table_size: int
    def __init__(
        self, loop: Loop, power: Map | None = None, embedding: Map | None = None, swap: bool = False
    ) -> None: ...
    def __call__(self, P: bytes, Q: bytes) -> bytes | None: ...
    def product(self, pairs: Iterable[tuple[bytes, bytes]]) -> bytes | None: ...
    def each(self, pairs: list[tuple[bytes, bytes]]) -> list[bytes | None]: ...
    def fix(self, first: bytes) -> Callable[[bytes], bytes | None]: ...

class AffineLoop(Loop):
    def __init__(self, F: Field, curve: Group, whole: Group, n: int) -> None: ...

class Fraction(AffineLoop):
    def __init__(
        self, F: Field, curve: Group, whole: Group, n: int, closed: bool = False
    ) -> None: ...

class Numerator(AffineLoop): ...
class LinZhaoZhangWang(AffineLoop): ...
class BlakeMurtyXu(AffineLoop): ...
class BlakeMurtyXuRadix4(AffineLoop): ...

class LeLiu(AffineLoop):
    def __init__(
        self, F: Field, curve: Group, whole: Group, n: int, conjugate: Map | None = None
    ) -> None: ...

class DivisorLoop(AffineLoop):
    def __init__(
        self, F: Field, curve: Group, whole: Group, n: int, weil: bool, shift: bytes | None = None
    ) -> None: ...

class Textbook(DivisorLoop): ...
class Antonio(DivisorLoop): ...

class AffineVector(Loop):
    def __init__(
        self,
        F: Field,
        curve: Group,
        vector: Sequence[int],
        endomorphism: Map | None = None,
        verticals: bool = True,
    ) -> None: ...

class LineLoop(Loop):
    def __init__(
        self,
        F: Field,
        curve: Group,
        Z: bytes,
        vector: Sequence[int],
        endomorphism: Map | None = None,
        verticals: bool = False,
        conjugate: bool = False,
    ) -> None: ...

class ExactLines(LineLoop):
    def __init__(
        self, F: Field, curve: Group, Z: bytes, vector: Sequence[int], *, closed: bool = False
    ) -> None: ...

class Scott(LineLoop):
    def __init__(
        self, F: Field, curve: Group, Z: bytes, vector: Sequence[int], *, image: Map, closes: bool
    ) -> None: ...

class ScottWithoutStorage(Scott): ...

class EtaLoop(Loop):
    def __init__(self, F: Field, sign: int) -> None: ...

class BinaryEta(EtaLoop): ...
class Genus2Eta(EtaLoop): ...

class TernaryEta(EtaLoop):
    def __init__(self, F: Field, sign: int, b: int) -> None: ...

class Tripling(Loop):
    def __init__(self, F: Field, curve: Group, n: int, cube: Map) -> None: ...

class CantorMiller(Loop):
    def __init__(self, F: Field, jacobian: Group, distortion: Map | None, n: int) -> None: ...

class DuursmaLee(CantorMiller):
    def __init__(
        self,
        F: Field,
        jacobian: Group,
        distortion: Map | None,
        n: int,
        m: int,
        offset: bytes,
        frobenius: Map,
    ) -> None: ...

class Octupling(CantorMiller):
    def __init__(
        self,
        F: Field,
        jacobian: Group,
        distortion: Map | None,
        n: int,
        terms: Sequence[tuple[int, int, Map]],
    ) -> None: ...

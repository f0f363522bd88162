/** Markdown as models write it. */
const { raw } = String;
const lines = (text) => text.trim().split('\n');

/** Texts that show character for character, by kind. */
export const AS_WRITTEN = {
  arithmetic: lines(raw`
Box is 20*30*40 cm
$5*3 + $2*4
2 * 3 * 4 = 24
a*b*c and width*height*depth
(a+b)*(c+d)*(e+f)
2*(3+4)*5
x**2 + y**2 = z**2
2**10 and 3**4
(a+b)**n + (c+d)**n
10€*2 + 5€*3
|a|*|b|*|c|
длина*ширина*высота
الطول*العرض*الارتفاع
尺寸为长*宽*高
20米*30米*40米
a *= 2; b *= 3`),
  patterns: lines(raw`
*.js,*.ts or *.*
src/**/*.ts and test/**/*.js
**/node_modules/** and **/dist/**
foo/* and bar/*
*.txt and file*
*test*.js
/* one */ and /** two */
*/5 * * * *
SELECT COUNT(*), SUM(*) FROM t
Use "*" or "*"
f(*args, **kwargs)
^a.*b.*$
Dial *123# or *#06#
A 5* hotel or a 4* hotel`),
  masks: lines(raw`
**** 1234
**** **** **** 1234
****1234 and 5678****
j***@x.com, a***b@y.com
***@x.com and j***
***-**-1234
(***) ***-1234
**/**/2024
138****1234 or 139****5678
J**n D**
张*三、李*四
张**、李**
Name: ______ Date: ______`),
  names: lines(raw`
__init__.py
rm -rf __pycache__ and __init__
__dirname and __filename
snake_case_name and other_name_
_id, _rev and user_id
/_next/static_/x
_config_.yml
obj._a_ and x[_i]
handlers[name](event) and fns[0]()
[Ann](Lee)
table[i](x.y)`),
  paths: lines(raw`
C:\Users\ann\_docs\*.txt
Open "d:\[old]\#1\.git" or (E:\_a\_b)
C:\Program Files (x86)\_x\*.txt
\\server\share\_x\$y
路径是C:\用户\_文档\*.txt`),
  signs: [
    ...lines(raw`
- 5 °C
- $20.00
- 0,5 %
-  EUR 5
+ 44 20 7946
+ Add a guest
> 5 items
>5 kg
>= 18
>>> print(1)
* Required field
#1 pick
# of guests
2024. A good year
007. Bond
42.
~5 min to ~10 min
1~~5 or 7~~9
好的~~ 谢谢~~
~~~ Welcome ~~~`),
    'it`s Ann`s turn',
    'Call us:\n+ 44 20 7946',
    '< 5 items: free\n> 5 items: 3 €',
    '- 5 °C\nand windy',
    'Password:\n********',
    'Discount\n-',
  ],
  math: [
    ...lines(raw`
$$x_1*y_1 + x_2*y_2$$
$$ \{a\} *b* \\[2pt] c $$
So $a *b* c$ and $\{x\}_i, _j_$ hold
So $ \alpha \, \{b\} $ holds
Let \(a^*, b^* \in \{1\}\) and \(x\)
\[ \sum_{i} *a* \% \]
\[x^2\]`),
    '$$\na\n- b\n=\n+ c \\\\\n$$',
    '\\[\n1. x\n> y\n\\]',
  ],
  brackets: lines(raw`
Run it with <file> and <your_name>
<std::vector> and <xs:element>
Ann <ann@example.com>
<b>bold</b> <script>alert(1)</script>
See [1] and [^2]
https://example.com/_a_/*b*/?q=~~c~~&copy;=1`),
};

/** Texts with marks, and their markup. A lone paragraph has no tags here. */
export const MARKED = {
  emphasis: [
    ['*a* _b_ **c** ***d*** ~~e~~', '<em>a</em> <em>b</em> <strong>c</strong> <em><strong>d</strong></em> <s>e</s>'],
    ['__two words__', '<strong>two words</strong>'],
    ['**a *b* c** and *d **e***', '<strong>a <em>b</em> c</strong> and <em>d <strong>e</strong></em>'],
    ['**_a_** _**b**_', '<strong><em>a</em></strong> <em><strong>b</strong></em>'],
    ['(*a*), "*b*", *c.* *d*/*e*', '(<em>a</em>), "<em>b</em>", <em>c.</em> <em>d</em>/<em>e</em>'],
    ['__Note:__ ✅*a* **-**', '<strong>Note:</strong> ✅<em>a</em> <strong>-</strong>'],
    ['**Note:**text', '<strong>Note:</strong>text'],
    ['**B**old un**believ**able **5**kg', '<strong>B</strong>old un<strong>believ</strong>able <strong>5</strong>kg'],
    ['**-5%** **.env** **/help**', '<strong>-5%</strong> <strong>.env</strong> <strong>/help</strong>'],
    ['**src/** and **-5** or **@ann**', '<strong>src/</strong> and <strong>-5</strong> or <strong>@ann</strong>'],
    ['**20*30*40** *2*3*', '<strong>20*30*40</strong> <em>2*3</em>'],
    ['**x**2 + 1**', '<strong>x**2 + 1</strong>'],
    ['**j***@x.com** **Card ****1234**', '<strong>j***@x.com</strong> <strong>Card ****1234</strong>'],
    ['**__init__.py**', '<strong>__init__.py</strong>'],
    [raw`**C:\a\_b\** or *D:\c*`, raw`<strong>C:\a\_b\</strong> or <em>D:\c</em>`],
    ['**https://example.com/a**.', '<strong>https://example.com/a</strong>.'],
  ],
  'emphasis in other scripts': [
    ['**注意：**请带护照', '<strong>注意：</strong>请带护照'],
    ['这是**“重点”**内容', '这是<strong>“重点”</strong>内容'],
    ['这是*重点*内容', '这是<em>重点</em>内容'],
    ['用Python**非常**好，价格**100元**', '用Python<strong>非常</strong>好，价格<strong>100元</strong>'],
    ['これは**「重要」**です。~~旧版~~の', 'これは<strong>「重要」</strong>です。<s>旧版</s>の'],
    ['**스크립트(script)**는', '<strong>스크립트(script)</strong>는'],
    ['و**الكتاب**، *هنا*؟', 'و<strong>الكتاب</strong>، <em>هنا</em>؟'],
    ['Это **важно**, *да*', 'Это <strong>важно</strong>, <em>да</em>'],
  ],
  prices: [
    ['$5 or **more** than $10', '$5 or <strong>more</strong> than $10'],
    ['**$5**-**$10**', '<strong>$5</strong>-<strong>$10</strong>'],
    ['**5$** or *10$*', '<strong>5$</strong> or <em>10$</em>'],
    ['**A** ($$) and **B** ($$)', '<strong>A</strong> ($$) and <strong>B</strong> ($$)'],
    ['$HOME and *then* $PATH', '$HOME and <em>then</em> $PATH'],
    ['~~$20~~ $15', '<s>$20</s> $15'],
  ],
  escapes: [
    [raw`\*a\* \_b\_ \# \[1\] \[a\]\(b\) a\\b \$5`, raw`*a* _b_ # [1] [a](b) a\b $5`],
    [raw`C:\a\_b \*c\* and d\_e`, raw`C:\a\_b *c* and d_e`],
    ['&copy; &#65; &nope; AT&T', '© A &nope; AT&T'],
    ['`*a* \\* <br>`', '<code>*a* \\* <br></code>'],
    ['a<br>b<BR/>c<br />\nd', 'a\nb\nc\nd'],
  ],
  blocks: [
    ['- Milk', '<ul><li>Milk</li></ul>'],
    ['- 2 eggs\n- 3 pears', '<ul><li>2 eggs</li><li>3 pears</li></ul>'],
    ['Buy:\n- 2 eggs', '<p>Buy:</p><ul><li>2 eggs</li></ul>'],
    ['- 5 °C\n\nCold', '<p>- 5 °C</p><p>Cold</p>'],
    ['> Said\n> 5 times', '<blockquote>Said\n5 times</blockquote>'],
    ['> 1. One', '<blockquote><ol><li>One</li></ol></blockquote>'],
    ['- > 5 kg\n- a', '<ul><li>> 5 kg</li><li>a</li></ul>'],
    ['a\n\n***\n\n---', '<p>a</p><hr></hr><hr></hr>'],
    ['### Order #\n## Done ##', '<h3>Order #</h3><h2>Done</h2>'],
    ['Title\n===', '<h1>Title</h1>'],
    ['~~~sh\n*a*\n~~~', '<code>*a*</code>'],
    ['Sum:\n$$\na\n- b\n$$\n*c*', '<p>Sum:</p><p>$$\na\n- b\n$$</p><p><em>c</em></p>'],
  ],
};

/** Tables, and the text of their cells. */
export const TABLES = [
  ['| a | b |\n|---|---|\n| 1 | 2 | 3 |', 'a,b;1,2 | 3'],
  ['| a | b |\n|---|---|\n| `x|y` | `x \\| y` |', 'a,b;x|y,x | y'],
  ['| a | b |\n|---|---|\n| $|x|$ | x \\| y |', 'a,b;$|x|$,x | y'],
  ['| a | b |\n|---|---|\n| $5 | 6$ |\n| ` | ` |', 'a,b;$5,6$;`,`'],
  ['| `a|b` | c |\n|---|---|\n| - 5 | > 5 |', 'a|b,c;- 5,> 5'],
  ['| a | b | c |\n|---|---|\n| 1 | 2 | 3 |', 'a,b,c;1,2,3'],
  ['a | b\n--|--\n1 | x<br>y', 'a,b;1,x\ny'],
  ['| | b |\n|:-:|--:|\n| 1 |\n| | 2 |\nAfter', ',b;1,;,2'],
];

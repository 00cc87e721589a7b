"""Short articles written for the tests: title, then HTML."""

ARTICLES = {
    "Algoritmo": """
        <p>Un <b>algoritmo</b> es una lista ordenada y finita de pasos que sirve para resolver
        un problema.<sup class="reference">[1]</sup>\u200b Las recetas de cocina son
        algoritmos de la vida diaria, porque indican qué hacer y en qué orden.</p> <h2>Origen
        de la palabra</h2> <p>El nombre procede de Al-Juarismi, un matemático persa del siglo
        IX. Su tratado explicó cómo resolver ecuaciones lineales y cuadráticas.</p> <h2>Formas
        de escribirlos</h2> <p>Un algoritmo puede escribirse en lenguaje natural, en
        pseudocódigo o con un diagrama de flujo. Los programadores los traducen después a un
        lenguaje que el ordenador pueda ejecutar.</p> <p>La eficiencia de un algoritmo se mide
        por el tiempo y la memoria que consume cuando crecen los datos. Ordenar mil nombres
        con un método malo cuesta un millón de comparaciones.</p>
        <h2>Referencias</h2><ul><li>Un libro sobre algoritmos que nadie debe citar.</li></ul>""",
    "YouTube": """
        <p>YouTube es un sitio web para compartir vídeos, creado en 2005. Un algoritmo decide
        qué vídeos recomienda a cada persona.</p>""",
    "Marie Curie": """
        <p>Marie Curie fue una física y química polaca que investigó la radiactividad y ganó
        dos premios Nobel. Descubrió el polonio y el radio, que son dos elementos
        químicos.</p> <h2>Infancia</h2><p>Nació en Varsovia el 7 de noviembre de 1867, en una
        familia de maestros.</p> <h2>Últimos años</h2><p>Murió el 4 de julio de 1934 en un
        sanatorio de los Alpes franceses.</p>""",
    "Arcoíris": """
        <p>El arcoíris es un arco de colores que aparece en el cielo cuando llueve y hace sol.
        Se forma cuando la luz del sol atraviesa las gotas de agua y se separa en sus
        colores.</p>""",
    "Sistema solar": """
        <p>El sistema solar es el conjunto formado por el Sol y los cuerpos que giran a su
        alrededor.</p> <h2>Planetas</h2><p>Los planetas del sistema solar son estos:</p>
        <ul><li>Mercurio</li><li>Venus</li><li>Tierra</li><li>Marte</li><li>Júpiter</li><li>Saturno</li>
        <li>Urano</li><li>Neptuno</li></ul>""",
    "Agua": """
        <p>El agua es una sustancia cuya fórmula es H<sub>2</sub>O y que cubre unos
        3,6·10<sup>8</sup> km<sup>2</sup> de la Tierra. Hacia el 600 a. C. Tales la creyó el
        origen de todo.</p>""",
    "Mercurio": """
        <p>Mercurio puede referirse a:</p><ul><li>Mercurio (planeta), el más cercano al
        Sol.</li> <li>Mercurio (elemento), un metal líquido.</li><li>Mercurio (actor), un
        intérprete.</li></ul>""",
    "Mercurio (planeta)": "<p>Mercurio es el planeta más pequeño y el más cercano al Sol.</p>",
    "Mercurio (elemento)": (
        "<p>El mercurio es un metal plateado, líquido a temperatura ambiente.</p>"
    ),
    "Mercurio (actor)": "<p>Mercurio es el nombre artístico de un intérprete inventado.</p>",
    "Aspirina": """
        <p>La aspirina es un medicamento que alivia el dolor y baja la fiebre.</p> <h2>Efectos
        adversos</h2><p>La aspirina puede irritar el estómago si se toma en ayunas.</p> <p>Una
        dosis de aspirina de 999 mg/kg puede ser mortal. Eso equivale a 777 unidades.</p>""",
    "Fotosíntesis": """
        <p>La fotosíntesis es el proceso con el que las plantas fabrican su alimento usando la
        luz del sol. Las hojas toman dióxido de carbono del aire y sueltan oxígeno.</p>""",
}
CATEGORIES = {"Mercurio (actor)": ["Actores pornográficos de España"]}
DISAMBIGUATIONS = {"Mercurio"}
FOR_CHILDREN = {
    "Fotosíntesis": (
        "<p>La fotosíntesis es la manera que tienen las plantas de hacer su comida con luz.</p>"
    ),
    "Ornitorrinco": "<p>El ornitorrinco es un mamífero de Australia que pone huevos.</p>",
    "YouTube": ARTICLES["YouTube"],
}

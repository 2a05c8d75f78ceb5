<examples>
<example EID="1" GOLD="Cause">
  <Text>The <e1>smoke</e1> came from a burnt <e2>pancake</e2>.</Text>
  <Meta-SETTING>kitchen</Meta-SETTING>
  <Meta-DISTANCE>4</Meta-DISTANCE>
  <Feat-WORDS>verb=came:1 preposition=from:1 between=burnt:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-IN:1 distance=4:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 smoke)) (VP (VBD came) (PP (IN from) (NP (DT a) (JJ burnt) (E2 pancake)))) (. .))</Tree-PARSE>
</example>
<example EID="2" GOLD="Part">
  <Text>The <e1>handle</e1> of the <e2>hammer</e2> split.</Text>
  <Meta-SETTING>workshop</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>preposition=of:1</Feat-WORDS>
  <Feat-SHAPE>path=IN:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (NP (DT The) (E1 handle)) (PP (IN of) (NP (DT the) (E2 hammer)))) (VP (VBD split)) (. .))</Tree-PARSE>
</example>
<example EID="3" GOLD="Container">
  <Text>The <e1>flour</e1> was in a blue <e2>tin</e2>.</Text>
  <Meta-SETTING>kitchen</Meta-SETTING>
  <Meta-DISTANCE>4</Meta-DISTANCE>
  <Feat-WORDS>verb=was:1 preposition=in:1 between=blue:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-IN:1 distance=4:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 flour)) (VP (VBD was) (PP (IN in) (NP (DT a) (JJ blue) (E2 tin)))) (. .))</Tree-PARSE>
</example>
<example EID="4" GOLD="Tool">
  <Text>The <e1>joiner</e1> smoothed the plank with a <e2>plane</e2>.</Text>
  <Meta-SETTING>workshop</Meta-SETTING>
  <Meta-DISTANCE>5</Meta-DISTANCE>
  <Feat-WORDS>verb=smoothed:1 between=plank:1 preposition=with:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-NN-IN:1 distance=4:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 joiner)) (VP (VBD smoothed) (NP (DT the) (NN plank)) (PP (IN with) (NP (DT a) (E2 plane)))) (. .))</Tree-PARSE>
</example>
<example EID="5" GOLD="Other">
  <Text>A <e1>heron</e1> stood near the <e2>bridge</e2>.</Text>
  <Meta-SETTING>outdoors</Meta-SETTING>
  <Meta-DISTANCE>3</Meta-DISTANCE>
  <Feat-WORDS>verb=stood:1 preposition=near:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-IN:1 distance=3:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT A) (E1 heron)) (VP (VBD stood) (PP (IN near) (NP (DT the) (E2 bridge)))) (. .))</Tree-PARSE>
</example>
<example EID="6" GOLD="Cause">
  <Text>Heavy <e1>rain</e1> caused a <e2>landslide</e2>.</Text>
  <Meta-SETTING>outdoors</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>verb=caused:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (JJ Heavy) (E1 rain)) (VP (VBD caused) (NP (DT a) (E2 landslide))) (. .))</Tree-PARSE>
</example>
<example EID="7" GOLD="Part">
  <Text>The <e1>lid</e1> of the <e2>kettle</e2> rattled.</Text>
  <Meta-SETTING>kitchen</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>preposition=of:1</Feat-WORDS>
  <Feat-SHAPE>path=IN:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (NP (DT The) (E1 lid)) (PP (IN of) (NP (DT the) (E2 kettle)))) (VP (VBD rattled)) (. .))</Tree-PARSE>
</example>
<example EID="8" GOLD="Container">
  <Text>She kept the <e1>screws</e1> in a <e2>jar</e2>.</Text>
  <Meta-SETTING>workshop</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>preposition=in:1</Feat-WORDS>
  <Feat-SHAPE>path=IN:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (PRP She)) (VP (VBD kept) (NP (DT the) (E1 screws)) (PP (IN in) (NP (DT a) (E2 jar)))) (. .))</Tree-PARSE>
</example>
<example EID="9" GOLD="Tool">
  <Text>The <e1>cook</e1> turned the fish with a <e2>spatula</e2>.</Text>
  <Meta-SETTING>kitchen</Meta-SETTING>
  <Meta-DISTANCE>5</Meta-DISTANCE>
  <Feat-WORDS>verb=turned:1 between=fish:1 preposition=with:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-NN-IN:1 distance=4:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 cook)) (VP (VBD turned) (NP (DT the) (NN fish)) (PP (IN with) (NP (DT a) (E2 spatula)))) (. .))</Tree-PARSE>
</example>
<example EID="10" GOLD="Other">
  <Text>The <e1>baker</e1> argued with her <e2>landlord</e2>.</Text>
  <Meta-SETTING>kitchen</Meta-SETTING>
  <Meta-DISTANCE>3</Meta-DISTANCE>
  <Feat-WORDS>verb=argued:1 preposition=with:1 between=her:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-IN-PRP$:1 distance=3:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 baker)) (VP (VBD argued) (PP (IN with) (NP (PRP$ her) (E2 landlord)))) (. .))</Tree-PARSE>
</example>
<example EID="11" GOLD="Cause">
  <Text>A stray <e1>spark</e1> started the <e2>fire</e2>.</Text>
  <Meta-SETTING>workshop</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>verb=started:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT A) (JJ stray) (E1 spark)) (VP (VBD started) (NP (DT the) (E2 fire))) (. .))</Tree-PARSE>
</example>
<example EID="12" GOLD="Part">
  <Text>A <e1>branch</e1> of the old <e2>oak</e2> fell.</Text>
  <Meta-SETTING>outdoors</Meta-SETTING>
  <Meta-DISTANCE>3</Meta-DISTANCE>
  <Feat-WORDS>preposition=of:1 between=old:1</Feat-WORDS>
  <Feat-SHAPE>path=IN:1 distance=3:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (NP (DT A) (E1 branch)) (PP (IN of) (NP (DT the) (JJ old) (E2 oak)))) (VP (VBD fell)) (. .))</Tree-PARSE>
</example>
<example EID="13" GOLD="Container">
  <Text>The <e1>rucksack</e1> held our <e2>sandwiches</e2>.</Text>
  <Meta-SETTING>outdoors</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>verb=held:1 between=our:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-PRP$:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 rucksack)) (VP (VBD held) (NP (PRP$ our) (E2 sandwiches))) (. .))</Tree-PARSE>
</example>
<example EID="14" GOLD="Tool">
  <Text>The <e1>gardener</e1> used a <e2>rake</e2>.</Text>
  <Meta-SETTING>outdoors</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>verb=used:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 gardener)) (VP (VBD used) (NP (DT a) (E2 rake))) (. .))</Tree-PARSE>
</example>
<example EID="15" GOLD="Other">
  <Text>The <e1>apprentice</e1> came from a distant <e2>village</e2>.</Text>
  <Meta-SETTING>workshop</Meta-SETTING>
  <Meta-DISTANCE>4</Meta-DISTANCE>
  <Feat-WORDS>verb=came:1 preposition=from:1 between=distant:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-IN:1 distance=4:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 apprentice)) (VP (VBD came) (PP (IN from) (NP (DT a) (JJ distant) (E2 village)))) (. .))</Tree-PARSE>
</example>
<example EID="16" GOLD="Cause">
  <Text>The <e1>smell</e1> of burnt <e2>toast</e2> filled the house.</Text>
  <Meta-SETTING>kitchen</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>preposition=of:1 between=burnt:1</Feat-WORDS>
  <Feat-SHAPE>path=IN:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (NP (DT The) (E1 smell)) (PP (IN of) (NP (JJ burnt) (E2 toast)))) (VP (VBD filled) (NP (DT the) (NN house))) (. .))</Tree-PARSE>
</example>
<example EID="17" GOLD="Part">
  <Text>The <e1>lathe</e1> has a worn <e2>bearing</e2>.</Text>
  <Meta-SETTING>workshop</Meta-SETTING>
  <Meta-DISTANCE>3</Meta-DISTANCE>
  <Feat-WORDS>verb=has:1 between=worn:1</Feat-WORDS>
  <Feat-SHAPE>path=VBZ:1 distance=3:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 lathe)) (VP (VBZ has) (NP (DT a) (JJ worn) (E2 bearing))) (. .))</Tree-PARSE>
</example>
<example EID="18" GOLD="Container">
  <Text>A <e1>bottle</e1> of <e2>vinegar</e2> stood on the shelf.</Text>
  <Meta-SETTING>kitchen</Meta-SETTING>
  <Meta-DISTANCE>1</Meta-DISTANCE>
  <Feat-WORDS>preposition=of:1</Feat-WORDS>
  <Feat-SHAPE>path=IN:1 distance=1:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (NP (DT A) (E1 bottle)) (PP (IN of) (NP (E2 vinegar)))) (VP (VBD stood) (PP (IN on) (NP (DT the) (NN shelf)))) (. .))</Tree-PARSE>
</example>
<example EID="19" GOLD="Tool">
  <Text>The <e1>smith</e1> used heavy <e2>tongs</e2>.</Text>
  <Meta-SETTING>workshop</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>verb=used:1 between=heavy:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 smith)) (VP (VBD used) (NP (JJ heavy) (E2 tongs))) (. .))</Tree-PARSE>
</example>
<example EID="20" GOLD="Other">
  <Text>The <e1>start</e1> of the <e2>race</e2> was at noon.</Text>
  <Meta-SETTING>outdoors</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>preposition=of:1</Feat-WORDS>
  <Feat-SHAPE>path=IN:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (NP (DT The) (E1 start)) (PP (IN of) (NP (DT the) (E2 race)))) (VP (VBD was) (PP (IN at) (NP (NN noon)))) (. .))</Tree-PARSE>
</example>
<example EID="21" GOLD="Cause">
  <Text>The <e1>frost</e1> caused deep <e2>cracks</e2>.</Text>
  <Meta-SETTING>outdoors</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>verb=caused:1 between=deep:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 frost)) (VP (VBD caused) (NP (JJ deep) (E2 cracks))) (. .))</Tree-PARSE>
</example>
<example EID="22" GOLD="Part">
  <Text>The <e1>oven</e1> has a noisy <e2>fan</e2>.</Text>
  <Meta-SETTING>kitchen</Meta-SETTING>
  <Meta-DISTANCE>3</Meta-DISTANCE>
  <Feat-WORDS>verb=has:1 between=noisy:1</Feat-WORDS>
  <Feat-SHAPE>path=VBZ:1 distance=3:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 oven)) (VP (VBZ has) (NP (DT a) (JJ noisy) (E2 fan))) (. .))</Tree-PARSE>
</example>
<example EID="23" GOLD="Container">
  <Text>The <e1>crate</e1> held spare <e2>hinges</e2>.</Text>
  <Meta-SETTING>workshop</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>verb=held:1 between=spare:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 crate)) (VP (VBD held) (NP (JJ spare) (E2 hinges))) (. .))</Tree-PARSE>
</example>
<example EID="24" GOLD="Tool">
  <Text>The <e1>waiter</e1> opened the wine with a <e2>corkscrew</e2>.</Text>
  <Meta-SETTING>kitchen</Meta-SETTING>
  <Meta-DISTANCE>5</Meta-DISTANCE>
  <Feat-WORDS>verb=opened:1 between=wine:1 preposition=with:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-NN-IN:1 distance=4:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 waiter)) (VP (VBD opened) (NP (DT the) (NN wine)) (PP (IN with) (NP (DT a) (E2 corkscrew)))) (. .))</Tree-PARSE>
</example>
<example EID="25" GOLD="Other">
  <Text>My <e1>aunt</e1> has a <e2>cold</e2>.</Text>
  <Meta-SETTING>kitchen</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>verb=has:1</Feat-WORDS>
  <Feat-SHAPE>path=VBZ:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (PRP$ My) (E1 aunt)) (VP (VBZ has) (NP (DT a) (E2 cold))) (. .))</Tree-PARSE>
</example>
<example EID="26" GOLD="Cause">
  <Text>His <e1>headache</e1> came from the <e2>fumes</e2>.</Text>
  <Meta-SETTING>workshop</Meta-SETTING>
  <Meta-DISTANCE>3</Meta-DISTANCE>
  <Feat-WORDS>verb=came:1 preposition=from:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-IN:1 distance=3:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (PRP$ His) (E1 headache)) (VP (VBD came) (PP (IN from) (NP (DT the) (E2 fumes)))) (. .))</Tree-PARSE>
</example>
<example EID="27" GOLD="Part">
  <Text>The <e1>roof</e1> of the <e2>barn</e2> leaked.</Text>
  <Meta-SETTING>outdoors</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>preposition=of:1</Feat-WORDS>
  <Feat-SHAPE>path=IN:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (NP (DT The) (E1 roof)) (PP (IN of) (NP (DT the) (E2 barn)))) (VP (VBD leaked)) (. .))</Tree-PARSE>
</example>
<example EID="28" GOLD="Container">
  <Text>The <e1>seeds</e1> were inside a small <e2>packet</e2>.</Text>
  <Meta-SETTING>outdoors</Meta-SETTING>
  <Meta-DISTANCE>4</Meta-DISTANCE>
  <Feat-WORDS>verb=were:1 preposition=inside:1 between=small:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-IN:1 distance=4:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 seeds)) (VP (VBD were) (PP (IN inside) (NP (DT a) (JJ small) (E2 packet)))) (. .))</Tree-PARSE>
</example>
<example EID="29" GOLD="Tool">
  <Text>The <e1>farmer</e1> cut the hay with a <e2>scythe</e2>.</Text>
  <Meta-SETTING>outdoors</Meta-SETTING>
  <Meta-DISTANCE>5</Meta-DISTANCE>
  <Feat-WORDS>verb=cut:1 between=hay:1 preposition=with:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-NN-IN:1 distance=4:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 farmer)) (VP (VBD cut) (NP (DT the) (NN hay)) (PP (IN with) (NP (DT a) (E2 scythe)))) (. .))</Tree-PARSE>
</example>
<example EID="30" GOLD="Other">
  <Text>The <e1>foreman</e1> stood in the <e2>doorway</e2>.</Text>
  <Meta-SETTING>workshop</Meta-SETTING>
  <Meta-DISTANCE>3</Meta-DISTANCE>
  <Feat-WORDS>verb=stood:1 preposition=in:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-IN:1 distance=3:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 foreman)) (VP (VBD stood) (PP (IN in) (NP (DT the) (E2 doorway)))) (. .))</Tree-PARSE>
</example>
<example EID="31" GOLD="Cause">
  <Text>The <e1>steam</e1> caused a nasty <e2>burn</e2>.</Text>
  <Meta-SETTING>kitchen</Meta-SETTING>
  <Meta-DISTANCE>3</Meta-DISTANCE>
  <Feat-WORDS>verb=caused:1 between=nasty:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD:1 distance=3:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 steam)) (VP (VBD caused) (NP (DT a) (JJ nasty) (E2 burn))) (. .))</Tree-PARSE>
</example>
<example EID="32" GOLD="Part">
  <Text>The <e1>motor</e1> in the <e2>drill</e2> stalled.</Text>
  <Meta-SETTING>workshop</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>preposition=in:1</Feat-WORDS>
  <Feat-SHAPE>path=IN:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (NP (DT The) (E1 motor)) (PP (IN in) (NP (DT the) (E2 drill)))) (VP (VBD stalled)) (. .))</Tree-PARSE>
</example>
<example EID="33" GOLD="Container">
  <Text>The <e1>soup</e1> was in a large <e2>pot</e2>.</Text>
  <Meta-SETTING>kitchen</Meta-SETTING>
  <Meta-DISTANCE>4</Meta-DISTANCE>
  <Feat-WORDS>verb=was:1 preposition=in:1 between=large:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-IN:1 distance=4:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 soup)) (VP (VBD was) (PP (IN in) (NP (DT a) (JJ large) (E2 pot)))) (. .))</Tree-PARSE>
</example>
<example EID="34" GOLD="Tool">
  <Text>A <e1>welder</e1> with a <e2>torch</e2> mended the gate.</Text>
  <Meta-SETTING>workshop</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>preposition=with:1</Feat-WORDS>
  <Feat-SHAPE>path=IN:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (NP (DT A) (E1 welder)) (PP (IN with) (NP (DT a) (E2 torch)))) (VP (VBD mended) (NP (DT the) (NN gate))) (. .))</Tree-PARSE>
</example>
<example EID="35" GOLD="Other">
  <Text>The <e1>shepherd</e1> walked with his <e2>daughter</e2>.</Text>
  <Meta-SETTING>outdoors</Meta-SETTING>
  <Meta-DISTANCE>3</Meta-DISTANCE>
  <Feat-WORDS>verb=walked:1 preposition=with:1 between=his:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-IN-PRP$:1 distance=3:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 shepherd)) (VP (VBD walked) (PP (IN with) (NP (PRP$ his) (E2 daughter)))) (. .))</Tree-PARSE>
</example>
<example EID="36" GOLD="Cause">
  <Text>The <e1>flood</e1> after the <e2>storm</e2> closed the road.</Text>
  <Meta-SETTING>outdoors</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>preposition=after:1</Feat-WORDS>
  <Feat-SHAPE>path=IN:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (NP (DT The) (E1 flood)) (PP (IN after) (NP (DT the) (E2 storm)))) (VP (VBD closed) (NP (DT the) (NN road))) (. .))</Tree-PARSE>
</example>
<example EID="37" GOLD="Part">
  <Text>The <e1>blade</e1> of this <e2>knife</e2> snapped.</Text>
  <Meta-SETTING>kitchen</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>preposition=of:1</Feat-WORDS>
  <Feat-SHAPE>path=IN:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (NP (DT The) (E1 blade)) (PP (IN of) (NP (DT this) (E2 knife)))) (VP (VBD snapped)) (. .))</Tree-PARSE>
</example>
<example EID="38" GOLD="Container">
  <Text>A <e1>box</e1> of <e2>nails</e2> fell from the bench.</Text>
  <Meta-SETTING>workshop</Meta-SETTING>
  <Meta-DISTANCE>1</Meta-DISTANCE>
  <Feat-WORDS>preposition=of:1</Feat-WORDS>
  <Feat-SHAPE>path=IN:1 distance=1:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (NP (DT A) (E1 box)) (PP (IN of) (NP (E2 nails)))) (VP (VBD fell) (PP (IN from) (NP (DT the) (NN bench)))) (. .))</Tree-PARSE>
</example>
<example EID="39" GOLD="Tool">
  <Text>The <e1>chef</e1> used a copper <e2>whisk</e2>.</Text>
  <Meta-SETTING>kitchen</Meta-SETTING>
  <Meta-DISTANCE>3</Meta-DISTANCE>
  <Feat-WORDS>verb=used:1 between=copper:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD:1 distance=3:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 chef)) (VP (VBD used) (NP (DT a) (JJ copper) (E2 whisk))) (. .))</Tree-PARSE>
</example>
<example EID="40" GOLD="Other">
  <Text>The <e1>price</e1> of <e2>butter</e2> doubled.</Text>
  <Meta-SETTING>kitchen</Meta-SETTING>
  <Meta-DISTANCE>1</Meta-DISTANCE>
  <Feat-WORDS>preposition=of:1</Feat-WORDS>
  <Feat-SHAPE>path=IN:1 distance=1:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (NP (DT The) (E1 price)) (PP (IN of) (NP (E2 butter)))) (VP (VBD doubled)) (. .))</Tree-PARSE>
</example>
<example EID="41" GOLD="Cause">
  <Text>The <e1>rust</e1> came from the <e2>damp</e2>.</Text>
  <Meta-SETTING>workshop</Meta-SETTING>
  <Meta-DISTANCE>3</Meta-DISTANCE>
  <Feat-WORDS>verb=came:1 preposition=from:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-IN:1 distance=3:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 rust)) (VP (VBD came) (PP (IN from) (NP (DT the) (E2 damp)))) (. .))</Tree-PARSE>
</example>
<example EID="42" GOLD="Part">
  <Text>The <e1>tractor</e1> has a flat <e2>tyre</e2>.</Text>
  <Meta-SETTING>outdoors</Meta-SETTING>
  <Meta-DISTANCE>3</Meta-DISTANCE>
  <Feat-WORDS>verb=has:1 between=flat:1</Feat-WORDS>
  <Feat-SHAPE>path=VBZ:1 distance=3:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 tractor)) (VP (VBZ has) (NP (DT a) (JJ flat) (E2 tyre))) (. .))</Tree-PARSE>
</example>
<example EID="43" GOLD="Container">
  <Text>He carried the <e1>apples</e1> in a <e2>basket</e2>.</Text>
  <Meta-SETTING>outdoors</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>preposition=in:1</Feat-WORDS>
  <Feat-SHAPE>path=IN:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (PRP He)) (VP (VBD carried) (NP (DT the) (E1 apples)) (PP (IN in) (NP (DT a) (E2 basket)))) (. .))</Tree-PARSE>
</example>
<example EID="44" GOLD="Tool">
  <Text>The <e1>climber</e1> chipped the ice with an <e2>axe</e2>.</Text>
  <Meta-SETTING>outdoors</Meta-SETTING>
  <Meta-DISTANCE>5</Meta-DISTANCE>
  <Feat-WORDS>verb=chipped:1 between=ice:1 preposition=with:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-NN-IN:1 distance=4:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 climber)) (VP (VBD chipped) (NP (DT the) (NN ice)) (PP (IN with) (NP (DT an) (E2 axe)))) (. .))</Tree-PARSE>
</example>
<example EID="45" GOLD="Other">
  <Text>The <e1>painter</e1> started a new <e2>job</e2>.</Text>
  <Meta-SETTING>workshop</Meta-SETTING>
  <Meta-DISTANCE>3</Meta-DISTANCE>
  <Feat-WORDS>verb=started:1 between=new:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD:1 distance=3:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 painter)) (VP (VBD started) (NP (DT a) (JJ new) (E2 job))) (. .))</Tree-PARSE>
</example>
<example EID="46" GOLD="Cause">
  <Text>The <e1>yeast</e1> produced a thick <e2>foam</e2>.</Text>
  <Meta-SETTING>kitchen</Meta-SETTING>
  <Meta-DISTANCE>3</Meta-DISTANCE>
  <Feat-WORDS>verb=produced:1 between=thick:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD:1 distance=3:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 yeast)) (VP (VBD produced) (NP (DT a) (JJ thick) (E2 foam))) (. .))</Tree-PARSE>
</example>
<example EID="47" GOLD="Part">
  <Text>The <e1>teeth</e1> on the <e2>saw</e2> were in poor shape.</Text>
  <Meta-SETTING>workshop</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>preposition=on:1</Feat-WORDS>
  <Feat-SHAPE>path=IN:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (NP (DT The) (E1 teeth)) (PP (IN on) (NP (DT the) (E2 saw)))) (VP (VBD were) (PP (IN in) (NP (JJ poor) (NN shape)))) (. .))</Tree-PARSE>
</example>
<example EID="48" GOLD="Container">
  <Text>The <e1>jug</e1> held fresh <e2>milk</e2>.</Text>
  <Meta-SETTING>kitchen</Meta-SETTING>
  <Meta-DISTANCE>2</Meta-DISTANCE>
  <Feat-WORDS>verb=held:1 between=fresh:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD:1 distance=2:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 jug)) (VP (VBD held) (NP (JJ fresh) (E2 milk))) (. .))</Tree-PARSE>
</example>
<example EID="49" GOLD="Tool">
  <Text>The <e1>tailor</e1> marked the cloth with <e2>chalk</e2>.</Text>
  <Meta-SETTING>workshop</Meta-SETTING>
  <Meta-DISTANCE>4</Meta-DISTANCE>
  <Feat-WORDS>verb=marked:1 between=cloth:1 preposition=with:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD-NN-IN:1 distance=4:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 tailor)) (VP (VBD marked) (NP (DT the) (NN cloth)) (PP (IN with) (NP (E2 chalk)))) (. .))</Tree-PARSE>
</example>
<example EID="50" GOLD="Other">
  <Text>The <e1>mayor</e1> held a short <e2>meeting</e2>.</Text>
  <Meta-SETTING>outdoors</Meta-SETTING>
  <Meta-DISTANCE>3</Meta-DISTANCE>
  <Feat-WORDS>verb=held:1 between=short:1</Feat-WORDS>
  <Feat-SHAPE>path=VBD:1 distance=3:1</Feat-SHAPE>
  <Tree-PARSE>(S (NP (DT The) (E1 mayor)) (VP (VBD held) (NP (DT a) (JJ short) (E2 meeting))) (. .))</Tree-PARSE>
</example>
</examples>
